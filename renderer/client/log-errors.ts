// Sends core what the page does not expect, for the error log.
import { Failure, reportUnexpectedTo } from '../../shared/contract/failure';
import { transport } from './transport';

function log(error: unknown): void {
  if (!(error instanceof Error) || error instanceof Failure) return;
  // A failure to log must not come back here.
  transport.dispatch('errors.log', { name: error.name, stack: error.stack ?? '' }).catch(() => undefined);
}

reportUnexpectedTo(log);
addEventListener('error', ({ error }) => log(error));
addEventListener('unhandledrejection', ({ reason }) => log(reason));
