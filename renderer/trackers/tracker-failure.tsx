import type { ReactNode } from 'react';
import type { FailureData } from '../../shared/contract/failure';
import { go, showOverlay } from '../client/navigation';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';

const MENDED_IN_SETTINGS = ['no-tracker', 'no-token', 'tracker-token'];

export function openTrackerSettings(): void {
  showOverlay();
  go({ screen: 'settings', section: 'trackers' });
}

function needsSettings(failure: FailureData | undefined): boolean {
  return MENDED_IN_SETTINGS.includes(failure?.code ?? '');
}

/** A failure, with the step that may mend it. */
export function TrackerFailure({
  failure,
  onRetry,
}: {
  failure?: FailureData;
  onRetry?: () => void;
}): ReactNode {
  const [label, onClick] = needsSettings(failure)
    ? ['Open Settings', openTrackerSettings]
    : ['Try again', onRetry];
  return (
    <FailureNotice
      failure={failure}
      actions={
        onClick && (
          <Button small onClick={onClick}>
            {label}
          </Button>
        )
      }
    />
  );
}
