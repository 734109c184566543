import { tablesCommands } from '../../shared/tables/commands';
import { handle } from '../handle';

export default handle(tablesCommands, {});
