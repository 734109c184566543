import { lockCommands } from '../../shared/lock/commands';
import { handle } from '../handle';

export default handle(lockCommands, {});
