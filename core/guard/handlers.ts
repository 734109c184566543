import { guardCommands } from '../../shared/guard/commands';
import { handle } from '../handle';

export default handle(guardCommands, {});
