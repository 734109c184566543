import { personasCommands } from '../../shared/personas/commands';
import { handle } from '../handle';

export default handle(personasCommands, {});
