import { CircleAlert, TriangleAlert, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Finding } from '../../shared/checks/finding';
import { describePlace } from '../../shared/contract/failure';
import type { StoryView } from '../../shared/status/view';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { editStory, toastUndo } from '../story/story-actions';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import './checks.css';

const SHOWN_AT_FIRST = 4;

async function dismiss(story: string, finding: string, reason = ''): Promise<boolean> {
  const saved = await editStory(story, { type: 'dismiss', finding, reason });
  if (saved) toastUndo('Finding dismissed.');
  return saved;
}

function ReasonDialog(props: { story: string; finding: Finding; onClose: () => void }): ReactNode {
  const { story, finding, onClose } = props;
  const form = useKeptForm(`dismiss ${story} ${finding.key}`, onClose);
  const [reason, setReason] = form.field('reason', '');
  const submit = async (): Promise<void> => {
    if (reason.trim() && finding.key && (await dismiss(story, finding.key, reason.trim()))) form.finish();
  };
  return (
    <Dialog
      title="Dismiss this error"
      description={finding.message}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!reason.trim()}>
            Dismiss
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <TextField
        label="Why is it fine as it is?"
        hint="The story can then be approved with it. Your reason stays with the story."
        value={reason}
        onChange={setReason}
        autoFocus
      />
    </Dialog>
  );
}

function FindingRow({ story, finding }: { story: string; finding: Finding }): ReactNode {
  const { check, severity, message, fix, key, file, line } = finding;
  const [asking, setAsking] = useState(false);
  const isError = severity === 'error';
  const Icon = isError ? CircleAlert : TriangleAlert;
  return (
    <li className={`finding ${isError ? 'tone-red' : 'tone-orange'}`}>
      <Icon role="img" aria-label={isError ? 'Error' : 'Warning'} />
      <div className="grow" title={`Built-in check: ${check}`}>
        <p>{message}</p>
        <p className="muted">
          {fix}{' '}
          {file && <span className="finding-place">{describePlace({ file, line: line ?? undefined })}</span>}
        </p>
      </div>
      {key && (
        <IconButton
          small
          icon={X}
          label={`Dismiss ${check}`}
          onClick={() => (isError ? setAsking(true) : void dismiss(story, key))}
        />
      )}
      {asking && <ReasonDialog story={story} finding={finding} onClose={() => setAsking(false)} />}
    </li>
  );
}

/** Errors first, each with its reason, its fix and a way to dismiss it. Shows nothing when there are none. */
export function FindingList({ view, findings }: { view: StoryView; findings: Finding[] }): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const open = findings
    .filter(({ key }) => !view.story.dismissed.some(({ finding }) => finding === key))
    .sort((a, b) => a.severity.localeCompare(b.severity));
  if (open.length === 0) return null;
  const shown = showAll || open.length <= SHOWN_AT_FIRST + 1 ? open : open.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="findings plain-list" aria-label="Findings of the built-in checks">
      {shown.map((finding, at) => (
        <FindingRow key={`${finding.key} ${at}`} story={view.story.id} finding={finding} />
      ))}
      {shown.length < open.length && (
        <li>
          <Button small variant="quiet" onClick={() => setShowAll(true)}>
            Show {open.length - shown.length} more
          </Button>
        </li>
      )}
    </ul>
  );
}
