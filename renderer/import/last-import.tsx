import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeUndo } from '../../shared/api/describe-import';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';

/** The way back from the last import, also after the app was closed. */
export function LastImport({ onUndone }: { onUndone: () => void }): ReactNode {
  const { data: last } = useCoreQuery('backlog.last', {});
  const undoing = useAction();
  if (!last) return null;
  const undo = (keepEdited: boolean): void =>
    undoing.run(async () => {
      toast(describeUndo(await call('backlog.undo', { keepEdited })));
      onUndone();
      go({ screen: 'backlog' });
    });
  const rest = undoing.failure?.code === 'edited-since' && (
    <Button small onClick={() => undo(true)}>
      Undo the rest
    </Button>
  );
  return (
    <>
      <div className="row">
        <p className="grow muted small">
          Last import: {plural(last.stories, 'story', 'stories')} from {last.files.join(', ')},{' '}
          <TimeAgo at={last.at} />
        </p>
        <Button small icon={Undo2} busy={undoing.busy} onClick={() => undo(false)}>
          Undo that import
        </Button>
      </div>
      <FailureNotice failure={undoing.failure} actions={rest} />
    </>
  );
}
