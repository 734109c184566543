import type { ReactNode } from 'react';
import type { Problem } from '../../shared/lock/problem';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { Button } from '../ui/button';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';

/** A record that git may still have. */
export const isLostRecord = ({ kind, file, fix }: Problem): boolean =>
  (kind === 'damaged' || kind === 'rolled-back') &&
  /\/[0-9a-f]{12}\.[a-z.]*json$/.test(file) &&
  fix.includes('back from git');

/** A story file that its approval can rebuild. The story has no screen on which to offer that. */
const isLostStory = ({ kind, fix }: Problem): boolean =>
  kind === 'orphaned' && fix.includes('“amigos restore ');

export function BringBack({ problem }: { problem: Problem }): ReactNode {
  const { busy, run } = useAction();
  const { file, story } = problem;
  const isStory = story !== null && isLostStory(problem);
  if (!isStory && !isLostRecord(problem)) return null;
  const bring = async (): Promise<void> => {
    const done = await attempt(
      isStory ? call('lock.restore', { stories: [story] }) : call('lock.bringBack', { file }),
    );
    if (done)
      toast(
        done.files.length > 0
          ? `Brought back ${plural(done.files.length, 'file')}.`
          : 'Nothing changed: git has no other version.',
      );
  };
  return (
    <Button small busy={busy} onClick={() => run(bring)}>
      {isStory ? 'Restore the approved text' : 'Bring it back'}
    </Button>
  );
}
