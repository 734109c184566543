import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { FailureData } from '../../shared/contract/failure';
import { go, showOverlay } from '../client/navigation';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';

const MENDED_IN_SETTINGS = ['no-tracker', 'no-token', 'tracker-token'];

/** A link that the user pasted before its tracker was connected. The form in Settings starts from it. */
export const usePastedLink = create(() => ({ link: '' }));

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
