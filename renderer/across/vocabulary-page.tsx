import { Plus } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import type { Term } from '../../shared/across/vocabulary';
import { plural } from '../../shared/text/plural';
import { matching } from '../../shared/text/search-text';
import { attempt, call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { setAnswer, useCoreQuery } from '../client/queries';
import { toastUndo } from '../story/story-actions';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { firstFew, Rows } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { useAction } from '../ui/use-action';

const TYPE_NAMES: Record<Term['types'][number], string> = {
  boolean: 'Yes or no',
  enum: 'One of a list',
  text: 'Text',
  integer: 'Whole number',
  decimal: 'Number',
  date: 'Date',
  duration: 'Duration',
  time: 'Time of day',
};

async function say(names: [string, string], same: boolean | null): Promise<void> {
  setAnswer('across.vocabulary', {}, await call('across.name', { names, same }));
  toastUndo(same === null ? 'Taken back.' : `Noted as ${same ? 'the same' : 'not the same'}.`);
}

function OtherNameDialog({
  term,
  others,
  onClose,
}: {
  term: Term;
  others: Term[];
  onClose: () => void;
}): ReactNode {
  const form = useKeptForm(`other name ${term.role} ${term.key}`, onClose);
  const [name, setName] = form.field('name', '');
  const { busy, failure, run } = useAction();
  const list = useId();
  return (
    <Dialog
      title={`Another name for “${term.name}”`}
      description="Tables that use either name are then analysed together. No story is changed."
      onClose={onClose}
      onSubmit={() => name.trim() && run(() => say([term.name, name], true).then(form.finish))}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy} disabled={!name.trim()}>
            They are the same
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <TextField label="Other name" list={list} value={name} onChange={setName} autoFocus />
      <datalist id={list}>
        {others.map(
          (other) =>
            other !== term && other.role === term.role && <option key={other.key} value={other.name} />,
        )}
      </datalist>
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

function TermRow({ term, onName }: { term: Term; onName: () => void }): ReactNode {
  const { name, otherNames, types, values, stories } = term;
  return (
    <li className="row wrap">
      <span className="grow">
        <strong>{name}</strong>
        {otherNames.length > 0 && <span className="muted">, also {otherNames.join(', ')}</span>}
        {values.length > 0 && <div className="muted small">{firstFew(values).join(' · ')}</div>}
      </span>
      {types.map((type) => (
        <Badge key={type}>{TYPE_NAMES[type]}</Badge>
      ))}
      <span className="muted small term-stories">{plural(stories.length, 'story', 'stories')}</span>
      <Button small variant="quiet" icon={Plus} aria-label={`Other name for ${name}`} onClick={onName}>
        Other name
      </Button>
    </li>
  );
}

export function VocabularyPage(): ReactNode {
  const { data, failure } = useCoreQuery('across.vocabulary', {});
  const [naming, setNaming] = useState<Term>();
  const [search, setSearch] = useState('');
  const { terms = [], lookAlikes = [], namings = [] } = data ?? {};
  const fits = ({ name, otherNames, values }: Term): boolean =>
    matching(search)([name, ...otherNames, ...values].join('\n'));
  const section = (title: string, role: Term['role']): ReactNode => {
    const shown = terms.filter((term) => term.role === role && fits(term));
    return (
      shown.length > 0 && (
        <Section title={title}>
          <Rows>
            {shown.map((term) => (
              <TermRow key={term.key} term={term} onName={() => setNaming(term)} />
            ))}
          </Rows>
        </Section>
      )
    );
  };
  return (
    <div className="page">
      <div className="row wrap">
        <p className="muted grow">The names in all accepted tables. The personas are asked to reuse them.</p>
        <TextField
          type="search"
          label="Find a name"
          hideLabel
          placeholder="Find a name"
          value={search}
          onChange={setSearch}
        />
      </div>
      <FailureNotice failure={failure} />
      {lookAlikes.length > 0 && (
        <Section title="Are these the same thing?">
          <Rows>
            {lookAlikes.map((pair) => (
              <li key={pair.join('\n')} className="row wrap">
                <span className="grow">
                  <strong>{pair[0]}</strong> and <strong>{pair[1]}</strong>
                </span>
                <Button small onClick={() => void attempt(say(pair, true))}>
                  The same
                </Button>
                <Button small onClick={() => void attempt(say(pair, false))}>
                  Not the same
                </Button>
              </li>
            ))}
          </Rows>
        </Section>
      )}
      {search.trim() && !terms.some(fits) && <p className="muted">No name fits.</p>}
      {section('Outcomes', 'outcome')}
      {section('Conditions', 'condition')}
      {namings.length > 0 && (
        <Section title="What has been said about names">
          <Rows>
            {namings.map(({ names, same, by, at }) => (
              <li key={names.join('\n')} className="row wrap">
                <span className="grow">
                  “{names[0]}” and “{names[1]}” are {same ? 'the same' : 'not the same'}.
                </span>
                <span className="muted small">
                  {by}, <TimeAgo at={at} />
                </span>
                <Button small variant="quiet" onClick={() => void attempt(say(names, null))}>
                  Take back
                </Button>
              </li>
            ))}
          </Rows>
        </Section>
      )}
      {naming && <OtherNameDialog term={naming} others={terms} onClose={() => setNaming(undefined)} />}
    </div>
  );
}
