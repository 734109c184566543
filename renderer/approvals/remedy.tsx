import { useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/lock/problem';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { SettleDialog, SignRecordDialog, SignSettingsDialog } from './settle-dialogs';

function DialogButton({
  label,
  dialog,
}: {
  label: string;
  dialog: (close: () => void) => ReactNode;
}): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && dialog(() => setAsking(false))}
    </>
  );
}

/** What the app can do about one of the gate's problems. */
export function Remedy({ problem }: { problem: Problem }): ReactNode {
  const { kind, story, remedy } = problem;
  if (kind === 'settings')
    return (
      <DialogButton
        label="Sign…"
        dialog={(close) => <SignSettingsDialog problem={problem} onClose={close} />}
      />
    );
  if (remedy === 'sign-record')
    return (
      <DialogButton
        label="Sign…"
        dialog={(close) => <SignRecordDialog problem={problem} onClose={close} />}
      />
    );
  if (!story || kind === 'orphaned') return null;
  if (remedy === 'settle')
    return (
      <DialogButton label="Settle…" dialog={(close) => <SettleDialog story={story} onClose={close} />} />
    );
  return (
    <Button small onClick={() => goToStory(story, 'approve')}>
      Open the story
    </Button>
  );
}
