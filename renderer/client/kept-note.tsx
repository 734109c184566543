import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { discardKept, useWasKept } from './kept';

/** Says that a form opened with unsaved text, which could otherwise pass for what is saved. */
export function KeptNote({ of, onDiscard }: { of: string; onDiscard?: () => void }): ReactNode {
  if (!useWasKept(of)) return null;
  const discard = (): void => {
    discardKept(of);
    onDiscard?.();
  };
  return (
    <div className="kept-note">
      <Notice
        actions={
          <Button small onClick={discard}>
            Discard
          </Button>
        }
      >
        You typed this earlier. It is not saved yet.
      </Notice>
    </div>
  );
}
