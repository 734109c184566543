import { evidenceCommands } from '../../shared/evidence/commands';
import { handle } from '../handle';

export default handle(evidenceCommands, {});
