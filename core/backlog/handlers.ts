import { backlogCommands } from '../../shared/backlog/commands';
import { handle } from '../handle';

export default handle(backlogCommands, {});
