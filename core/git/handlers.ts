import { gitCommands } from '../../shared/git/commands';
import { handle } from '../handle';

export default handle(gitCommands, {});
