import { LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CommentSubject } from '../../shared/api/trackers';
import type { Block } from '../../shared/trackers/markup';
import { describePosted } from '../../shared/trackers/views';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { useCoreQuery } from '../client/queries';
import { refresh } from '../client/query-client';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, TextField } from '../ui/fields';
import { Fold } from '../ui/lists';
import { Notice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { TrackerFailure } from './tracker-failure';
import './trackers.css';

const TYPING_MS = 600;

function show(block: Block, at: number): ReactNode {
  if (block.kind === 'list')
    return (
      <ul key={at}>
        {block.items.map((item, place) => (
          <li key={place}>{item}</li>
        ))}
      </ul>
    );
  if (block.kind === 'code')
    return (
      <pre key={at} className="code-block">
        {block.text}
      </pre>
    );
  return block.kind === 'heading' ? <h3 key={at}>{block.text}</h3> : <p key={at}>{block.text}</p>;
}

/** The only way to post: what is sent is the text that is on show. */
export function CommentDialog({ about, onClose }: { about: CommentSubject; onClose: () => void }): ReactNode {
  const form = useKeptForm(`comment on ticket ${JSON.stringify(about)}`, onClose);
  const [audience, setAudience] = form.field('audience', '');
  const [asNew, setAsNew] = useState(false);
  const isBrief = 'brief' in about;
  const request = { about: isBrief ? { ...about, audience: audience.trim() || undefined } : about, asNew };
  const pauseMs = audience ? TYPING_MS : undefined;
  const { data: preview, failure, reload } = useCoreQuery('trackers.preview', request, { pauseMs });
  const posting = useAction();

  const post = async (digest: string): Promise<void> => {
    try {
      toast(describePosted(await call('trackers.post', { ...request, digest })));
      form.finish();
    } finally {
      reload();
      void refresh({ queryKey: ['trackers.replies'] });
    }
  };
  const labels = { add: 'Post the comment', update: 'Update the comment', none: 'Up to date' };
  return (
    <Dialog
      wide
      title={isBrief ? 'Ask on the ticket' : 'Post to the ticket'}
      description="Everybody who can see the ticket can read this comment. The ticket’s own text stays as it is."
      onClose={onClose}
      onSubmit={() => preview && posting.run(() => post(preview.digest))}
      footer={
        <>
          <p className="grow muted truncate">
            {preview && `To ${preview.ticket.key}: ${preview.ticket.title}`}
          </p>
          <Button onClick={form.finish}>Cancel</Button>
          <Button
            type="submit"
            variant={preview?.overwrites ? 'danger' : 'primary'}
            busy={posting.busy}
            disabled={!preview || preview.action === 'none'}
          >
            {preview?.overwrites ? 'Overwrite the comment' : labels[preview?.action ?? 'add']}
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      {isBrief && (
        <TextField
          label="Who should answer? (optional)"
          placeholder="Legal"
          value={audience}
          onChange={setAudience}
        />
      )}
      {posting.failure && preview?.action === 'none' ? (
        <Notice tone="green">The comment is on {preview.ticket.key} after all.</Notice>
      ) : (
        // Nothing can be posted until the ticket has been read again.
        <TrackerFailure failure={posting.failure ?? failure} onRetry={failure && reload} />
      )}
      {preview?.notices[0] && <Notice tone="orange">{preview.notices.join(' ')}</Notice>}
      {(asNew || preview?.mayBeNew) && (
        <Checkbox label="Leave that comment alone, and add my own" checked={asNew} onChange={setAsNew} />
      )}
      {preview?.action === 'update' && (
        <Fold summary="What the comment says now">
          <div className="code-block">{preview.current?.text}</div>
        </Fold>
      )}
      {preview ? (
        <section className="panel ticket-comment stack tight" aria-label="The comment" tabIndex={0}>
          {preview.blocks.map(show)}
        </section>
      ) : (
        !failure && (
          <p className="row muted">
            <LoaderCircle className="spin" /> Reading the ticket…
          </p>
        )
      )}
    </Dialog>
  );
}
