import { Ban, CircleHelp, Mail, Scissors, Split } from 'lucide-react';
import { useMemo, useState, type FormEvent, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Column, Region } from '../../shared/tables/column';
import { exampleOf } from '../../shared/tables/column-questions';
import { describeOutcomes, NOT_SPECIFIED, outcomeChoices } from '../../shared/tables/outcomes';
import type { Settlement } from '../../shared/tables/settle';
import { RaiseBriefDialog } from '../briefs/raise-brief-dialog';
import { useKeptForm } from '../client/kept';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { Checkbox, TextField } from '../ui/fields';
import { useAction } from '../ui/use-action';
import { DependsDialog } from './depends-dialog';
import { Pager, type Paging } from './pager';
import type { TableEditor } from './use-table-editor';

const MOST_CHOICES = 6;
const REASONS = { impossible: 'Why can this never happen?', 'out-of-scope': 'Why is this out of scope?' };

interface Props {
  view: StoryView;
  editor: TableEditor;
  column: Column;
  onSettled: () => void;
}

interface WaysProps extends Pick<Props, 'view' | 'editor'>, Partial<Pick<Props, 'column' | 'onSettled'>> {
  id: string;
  /** How many more gaps could get the same answer. */
  others?: number;
}

/** One concrete case, where the question is about a range of them. */
export function ForExample({ region }: { region: Region }): ReactNode {
  const example = exampleOf(region);
  return example && <p className="muted small">For example, {example}</p>;
}

/** Without a `column`, `id` is that of a group of gaps, which get one answer together. */
export function WaysOut({ view, editor, id, column, others = 0, onSettled }: WaysProps): ReactNode {
  const { table, settle } = editor;
  const [way, setWay] = useState<keyof typeof REASONS | 'brief' | 'depends'>();
  const [everythingElse, setEverythingElse] = useState(false);
  const form = useKeptForm(`column ${table.id} ${id}`);
  const [outcomes, setOutcomes] = form.field<string[]>('outcomes', []);
  const [reason, setReason] = form.field('reason', '');
  const { busy, run } = useAction();
  const choices = useMemo(() => outcomeChoices(table).slice(0, MOST_CHOICES), [table]);
  const brief = view.blockers.find(({ about }) => about === id);
  const close = (settlement: Settlement): void =>
    run(async () => {
      const answer = { ...settlement, everythingElse };
      if (!(await settle(id, answer))) return;
      form.finish();
      onSettled?.();
    });
  const submit = (settlement: Settlement) => (event: FormEvent) => {
    event.preventDefault();
    close(settlement);
  };
  const cancel = (): void => {
    setReason('');
    setWay(undefined);
  };
  const entered = table.outcomes.map((_, at) => outcomes[at] ?? '');

  if (way === 'impossible' || way === 'out-of-scope') {
    return (
      <form
        className="row wrap ask-reason"
        onSubmit={submit({ kind: way, reason })}
        onKeyDown={({ key }) => key === 'Escape' && setWay(undefined)}
      >
        <TextField autoFocus className="grow" label={REASONS[way]} value={reason} onChange={setReason} />
        <Button type="submit" variant="primary" disabled={!reason.trim()} busy={busy}>
          {way === 'impossible' ? 'Mark impossible' : 'Mark out of scope'}
        </Button>
        <Button onClick={cancel}>Cancel</Button>
      </form>
    );
  }
  return (
    <>
      <form className="row wrap" onSubmit={submit({ kind: 'answered', outcomes: entered })}>
        {choices.map((then, at) => (
          <Button
            key={then.join('\n')}
            data-first
            aria-keyshortcuts={String(at + 1)}
            disabled={busy}
            onClick={() => close({ kind: 'answered', outcomes: then })}
          >
            <kbd aria-hidden className="ask-key">
              {at + 1}
            </kbd>
            <span>{describeOutcomes(table, then)}</span>
          </Button>
        ))}
        {table.outcomes.map(({ name }, at) => (
          <TextField
            key={at}
            data-first
            hideLabel
            className="ask-outcome"
            label={name}
            placeholder={table.outcomes.length > 1 || choices.length === 0 ? name : 'Something else…'}
            value={entered[at]}
            onChange={(text) => setOutcomes(entered.map((old, place) => (place === at ? text : old)))}
          />
        ))}
        <Button type="submit" variant="primary" disabled={busy || !entered.join('').trim()}>
          Decide
        </Button>
      </form>
      {others > 0 && (
        <Checkbox
          label={`Everything else too: the same for the ${others === 1 ? 'other open case' : `${others.toLocaleString('en')} other open cases`}`}
          checked={everythingElse}
          onChange={setEverythingElse}
        />
      )}
      <div className="row wrap ask-others">
        {column && (
          <Button small variant="quiet" icon={Split} onClick={() => setWay('depends')}>
            It depends
          </Button>
        )}
        <Button small variant="quiet" icon={Ban} onClick={() => setWay('impossible')}>
          Impossible
        </Button>
        <Button small variant="quiet" icon={Scissors} onClick={() => setWay('out-of-scope')}>
          Out of scope
        </Button>
        {column && (
          <Button
            small
            variant="quiet"
            icon={Mail}
            onClick={() => (brief ? goToStory(view.story.id, 'briefs', brief.item) : setWay('brief'))}
          >
            {brief ? `Asked by brief: waiting for the ${brief.waitsFor}` : 'Ask by brief'}
          </Button>
        )}
      </div>
      {way === 'depends' && column && (
        <DependsDialog
          {...{ editor, id, onSettled }}
          about={column.question}
          onClose={() => setWay(undefined)}
        />
      )}
      {way === 'brief' && (
        <RaiseBriefDialog view={view} about={{ kind: 'column', id }} onClose={() => setWay(undefined)} />
      )}
    </>
  );
}

/** One unspecified column as a question, with its ways out. */
export function OpenQuestion({ paging, ...props }: Props & { paging: Paging }): ReactNode {
  const { column } = props;
  return (
    <article className="ask open" aria-label={`${NOT_SPECIFIED}: ${column.question}`}>
      <div className="row">
        <span className="ask-label grow">
          <CircleHelp /> {NOT_SPECIFIED}
        </span>
        <Pager {...paging} noun="question" />
      </div>
      <div>
        <h3>{column.question}</h3>
        <ForExample region={column} />
      </div>
      <WaysOut key={column.id} id={column.id} others={paging.count - 1} {...props} />
    </article>
  );
}
