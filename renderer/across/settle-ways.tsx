import { useState, type ReactNode } from 'react';
import type { Contradiction } from '../../shared/across/contradictions';
import type { Settling } from '../../shared/api/across';
import type { StoryView } from '../../shared/status/view';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { goToStory } from '../client/navigation';
import { refresh } from '../client/query-client';
import { showView, toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, TextField } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';

interface Props {
  view: StoryView;
  contradiction: Contradiction;
}

function RenameDialog({ view, contradiction, onClose }: Props & { onClose: () => void }): ReactNode {
  const [ours, theirs] = contradiction.parties;
  const outcome = view.story.tables.find(({ id }) => id === ours.table)?.outcomes[ours.outcome];
  const form = useKeptForm(`outcome name ${ours.story} ${ours.table} ${ours.outcome}`, onClose);
  const [name, setName] = form.field('name', outcome?.name ?? '');
  const { busy, failure, run } = useAction();
  const isNew = name.trim() !== '' && name.trim() !== outcome?.name;
  const rename = async (): Promise<void> => {
    const edit = {
      type: 'put-outcome' as const,
      at: ours.outcome,
      outcome: { ...outcome, name: name.trim() },
    };
    showView(await call('tables.edit', { story: ours.story, table: ours.table, edits: [edit] }));
    form.finish();
  };
  return (
    <Dialog
      title="Give this outcome a name of its own"
      description={`“${theirs.title}” means something else by “${contradiction.outcome}”. Outcomes with different names are not compared.`}
      onClose={onClose}
      onSubmit={() => isNew && run(rename)}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy} disabled={!isNew}>
            Rename
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <TextField label="Name in this story" value={name} onChange={setName} autoFocus />
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

function waysFor({
  view,
  contradiction,
}: Props): Record<Settling, { label: string; hint: string; done: string }> {
  const [ours, theirs] = contradiction.parties;
  const other = `“${theirs.title}”`;
  const isLocked = theirs.standing === 'approved';
  const hasMore = (view.story.tables.find(({ id }) => id === ours.table)?.outcomes.length ?? 1) > 1;
  return {
    narrow: {
      label: 'Narrow this story',
      hint: `Wherever they disagree, this table ${hasMore ? 'takes its value from' : 'leaves the case to'} ${other}.`,
      done: 'Narrowed the table.',
    },
    amend: {
      label: `${isLocked ? 'Amend' : 'Narrow'} ${other}`,
      hint: `Its table gives way in those cases.${isLocked ? ' That holds once it is approved again.' : ''}`,
      done: `Narrowed the table of ${other}.`,
    },
    prevail: {
      label: 'This story takes precedence',
      hint: `Both tables stay, and the decision is exported with this story.${isLocked ? ' The other’s approved scenarios do not change.' : ''}`,
      done: 'This story takes precedence.',
    },
    yield: {
      label: `${other} takes precedence`,
      hint: 'Both tables stay, and the decision is exported with this story.',
      done: `${other} takes precedence.`,
    },
  };
}

export function SettleWays(props: Props): ReactNode {
  const {
    id,
    parties: [ours, theirs],
    awaitsApproval,
  } = props.contradiction;
  const [how, setHow] = useState<Settling>();
  const [renaming, setRenaming] = useState(false);
  const { busy, failure, run } = useAction();
  const ways = waysFor(props);
  const settle = async (chosen: Settling): Promise<void> => {
    showView(await call('across.settle', { story: ours.story, contradiction: id, how: chosen }));
    toastUndo(ways[chosen].done);
    await refresh({ queryKey: ['across.story'] });
    setHow(undefined);
  };
  const amended = props.contradiction.parties.find(({ story }) => story === awaitsApproval);
  if (amended) {
    return (
      <div className="row wrap">
        <p className="grow">An amendment of “{amended.title}” settles this, once it is approved.</p>
        <Button variant="primary" onClick={() => goToStory(amended.story, 'approve')}>
          Review the amendment
        </Button>
      </div>
    );
  }
  return (
    <>
      {!ours.blocked && (
        <p className="muted">
          {theirs.blocked
            ? `This holds up “${theirs.title}”, not this story.`
            : 'This holds up neither story.'}
          {ours.standing === 'approved' && ' Settling it in this story starts an amendment.'}
        </p>
      )}
      <fieldset className="settle-ways" aria-label="How to settle it">
        {Object.entries(ways).map(([way, { label, hint }]) => (
          <Checkbox
            key={way}
            type="radio"
            name={id}
            label={label}
            hint={hint}
            checked={how === way}
            onChange={() => setHow(way as Settling)}
          />
        ))}
      </fieldset>
      <FailureNotice failure={failure} />
      <div className="row wrap">
        <Button variant="primary" busy={busy} disabled={!how} onClick={() => how && run(() => settle(how))}>
          Settle
        </Button>
        <Button variant="quiet" onClick={() => setRenaming(true)}>
          They decide different things…
        </Button>
      </div>
      {renaming && <RenameDialog {...props} onClose={() => setRenaming(false)} />}
    </>
  );
}
