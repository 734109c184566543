import { useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/lock/problem';
import { call } from '../app/call';
import { goToStory } from '../app/navigation';
import { Button } from '../ui/button';
import { SigningDialog } from './confirm-dialog';
import { DiffView } from './diff-view';

function SignSettings({ problem: { before, after } }: { problem: Problem }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        Sign…
      </Button>
      {asking && (
        <SigningDialog
          title="Sign the changed settings"
          description="Somebody edited them outside the app. Sign only if you want this change."
          confirm="Sign"
          work={(signer) => call('lock.sign', { settings: true, ...signer }).then(() => 'Signed.')}
          onClose={() => setAsking(false)}
        >
          <DiffView label="Changes to the settings" before={before} after={after} />
        </SigningDialog>
      )}
    </>
  );
}

/** What the app can do about one of the gate's problems. */
export function Remedy({ problem }: { problem: Problem }): ReactNode {
  const { kind, story } = problem;
  if (kind === 'settings') return <SignSettings problem={problem} />;
  if (!story || kind === 'orphaned') return null;
  return (
    <Button small onClick={() => goToStory(story, 'approve')}>
      Open the story
    </Button>
  );
}
