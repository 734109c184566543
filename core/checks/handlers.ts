import { checksCommands } from '../../shared/checks/commands';
import { handle } from '../handle';

export default handle(checksCommands, {});
