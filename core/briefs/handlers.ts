import { briefsCommands } from '../../shared/briefs/commands';
import { handle } from '../handle';

export default handle(briefsCommands, {});
