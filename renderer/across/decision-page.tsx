import { ArrowRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Contradiction } from '../../shared/across/contradictions';
import { nameKey } from '../../shared/across/names';
import type { NewValues } from '../../shared/across/new-values';
import { valueInWords } from '../../shared/across/print';
import type { DecisionView } from '../../shared/across/views';
import type { Table } from '../../shared/story/table';
import { columnSentences } from '../../shared/tables/column-sentence';
import { listInWords } from '../../shared/tables/describe-atoms';
import { useKept } from '../client/kept';
import { goToStory } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Pager } from '../tables/pager';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { Rows, Sentences } from '../ui/lists';
import { Notice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { ContradictionCard } from './contradiction-card';
import { NewValuesList } from './new-values-list';
import { OverruledList } from './overruled-list';
import { StoryLink } from './story-link';
import { TryCase, type Case } from './try-case';

const MOST_SENTENCES = 12;

function Columns({ table }: { table: Table }): ReactNode {
  const sentences = useMemo(() => [...columnSentences(table).values()], [table]);
  const more = sentences.length - MOST_SENTENCES;
  return (
    <Sentences
      of={
        more > 1
          ? [...sentences.slice(0, MOST_SENTENCES), `${more} more columns are in the story.`]
          : sentences
      }
    />
  );
}

function Contradictions({ all, onTry }: { all: Contradiction[]; onTry: (given: Case) => void }): ReactNode {
  const [wanted, setWanted] = useState(0);
  const at = Math.min(wanted, all.length - 1);
  const contradiction = all[at];
  if (!contradiction) return null;
  const { parties, example } = contradiction;
  const home = parties.findLast(({ blocked }) => blocked) ?? parties[1];
  return (
    <ContradictionCard
      contradiction={contradiction}
      aside={<Pager at={at} count={all.length} onTurn={setWanted} noun="contradiction" />}
    >
      <div className="row wrap">
        <Button icon={ArrowRight} onClick={() => goToStory(home.story, 'tables', home.contradiction)}>
          Settle it in “{home.title}”
        </Button>
        <Button
          variant="quiet"
          onClick={() =>
            onTry(
              new Map(Object.entries(example).map(([name, value]) => [nameKey(name), valueInWords(value)])),
            )
          }
        >
          Try this case
        </Button>
      </div>
    </ContradictionCard>
  );
}

export function DecisionPage({
  decision,
  newValues,
}: {
  decision: DecisionView;
  newValues: NewValues[];
}): ReactNode {
  const { key, name, otherNames, tables, contradictions, precedences, overruled, leftOut } = decision;
  const [typed, setTyped] = useKept<[string, string][]>(`case ${key}`, []);
  const given: Case = new Map(typed);
  const setGiven = (next: Case): void => setTyped([...next]);
  const whole = useCoreQuery('across.decisions', { decision: key }).data?.decisions[0];
  const titleOf = (id: string): string => `“${tables.find(({ story }) => story === id)?.title}”`;
  const lacking = newValues.filter(({ table }) =>
    tables.some((one) => one.story === table.story && one.table === table.table),
  );
  return (
    <div className="page">
      <div>
        <h2 className="decision-name">{name}</h2>
        {otherNames.length > 0 && <p className="muted">Also called {listInWords(otherNames, 'and')}</p>}
      </div>
      <Contradictions all={contradictions} onTry={setGiven} />
      {leftOut.length > 0 && (
        <Notice tone="orange" title="Not compared">
          <Sentences of={leftOut} />
        </Notice>
      )}
      <TryCase decision={decision} given={given} onChange={setGiven} />
      <NewValuesList newValues={lacking} />
      {precedences.length > 0 && (
        <Section title="Where they disagree">
          <Rows>
            {precedences.map(({ winner, loser, story, question, by, at }) => (
              <li key={question} className="row wrap">
                <span className="grow">
                  {titleOf(winner)} takes precedence over {titleOf(loser)}.
                  <div className="muted small">
                    Decided by {by}, <TimeAgo at={at} />
                  </div>
                </span>
                <Button small onClick={() => goToStory(story, 'map', question)}>
                  Show the decision
                </Button>
              </li>
            ))}
          </Rows>
          <OverruledList overruled={overruled} />
        </Section>
      )}
      <Section title="What the stories say">
        <Rows>
          {(whole?.tables ?? tables).map((table) => (
            <li
              key={`${table.story} ${table.table} ${table.standing} ${table.outcome}`}
              className="stack tight"
            >
              <StoryLink to={table} />
              {table.content && <Columns table={table.content} />}
              {table.content?.hitPolicy === 'first' && (
                <p className="muted small">Where several fit, the first applies.</p>
              )}
              {table.content?.hitPolicy === 'priority' && (
                <p className="muted small">
                  Where several fit, the outcome with the highest priority applies.
                </p>
              )}
            </li>
          ))}
        </Rows>
      </Section>
    </div>
  );
}
