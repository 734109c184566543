import { guardCommands } from '../../shared/guard/commands';
import { handle } from '../handle';
import { hookStatus, installHooks } from './install/install-hooks';

export default handle(guardCommands, {
  'guard.status': (_input, { session }) => hookStatus(session),
  'guard.install': (input, { session }) => installHooks(session, input),
});
