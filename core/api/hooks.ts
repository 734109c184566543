import { hooksCommands } from '../../shared/api/hooks';
import { hookStatus, installHooks } from '../hooks/install/install-hooks';
import { handle } from '../session/handle';

export default handle(hooksCommands, {
  'guard.status': (_input, { session }) => hookStatus(session),
  'guard.install': (input, { session }) => installHooks(session, input),
});
