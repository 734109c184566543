import { errorsCommands } from '../../shared/api/errors';
import { handle } from '../session/handle';
import { logError } from '../workspace/error-log';

export default handle(errorsCommands, {
  'errors.log': (error, { session }) => {
    logError(session.host, 'page', error);
    return null;
  },
});
