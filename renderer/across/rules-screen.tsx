import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DecisionView } from '../../shared/across/views';
import { plural } from '../../shared/text/plural';
import { matching, searchable, termsOf } from '../../shared/text/search-text';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Empty } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { Tabs } from '../ui/tabs';
import { DecisionPage } from './decision-page';
import { VocabularyPage } from './vocabulary-page';
import './across.css';

const MOST_LISTED = 100;

function DecisionList({ decisions, current }: { decisions: DecisionView[]; current: string }): ReactNode {
  const [search, setSearch] = useState('');
  const fits = matching(search);
  const fitting = decisions.filter(({ name, otherNames, conditions, tables }) =>
    fits(
      [name, ...otherNames, ...conditions.map((one) => one.name), ...tables.map(({ title }) => title)].join(
        '\n',
      ),
    ),
  );
  const isNamed = ({ name }: DecisionView): number => Number(searchable(name) === termsOf(search).join(' '));
  fitting.sort((one, other) => isNamed(other) - isNamed(one));
  return (
    <div className="decision-list" role="group" aria-label="Decisions">
      <TextField
        type="search"
        label="Find a decision"
        hideLabel
        placeholder="Find a decision"
        value={search}
        onChange={setSearch}
      />
      {fitting.slice(0, MOST_LISTED).map(({ key, name, tables, contradictions }) => {
        const stories = new Set(tables.map(({ story }) => story)).size;
        return (
          <button
            key={key}
            className="decision-entry"
            aria-current={key === current || undefined}
            onClick={() => go({ screen: 'rules', decision: key })}
          >
            <span className="grow">
              <span className="truncate">{name}</span>
              <span className="muted small truncate">
                {stories > 1 ? `${stories} stories` : tables[0]?.title}
              </span>
            </span>
            {contradictions.length > 0 && (
              <Badge tone="red" title={plural(contradictions.length, 'contradiction')}>
                {contradictions.length}
              </Badge>
            )}
          </button>
        );
      })}
      {fitting.length > MOST_LISTED && (
        <p className="muted small">Search to find the other {fitting.length - MOST_LISTED}.</p>
      )}
      {fitting.length === 0 && <p className="muted small">No decision fits.</p>}
    </div>
  );
}

/** Everything that the backlog's tables decide. */
export function RulesScreen({ decision: key }: { decision?: string }): ReactNode {
  const { data, failure } = useCoreQuery('across.decisions', {});
  const [tab, setTab] = useState<'decisions' | 'vocabulary'>('decisions');
  const decisions = data?.decisions ?? [];
  const current = decisions.find((one) => one.key === key) ?? decisions[0];
  const open = decisions.reduce((sum, { contradictions }) => sum + contradictions.length, 0);
  const badge = open > 0 && <Badge tone="red">{plural(open, 'contradiction')}</Badge>;
  const troubles = [...(failure ? [failure] : []), ...(data?.unreadable.slice(0, 3) ?? [])];
  return (
    <div className="screen">
      <header className="screen-header rules-header">
        <h1>Rules</h1>
      </header>
      <Tabs
        label="Rules"
        tabs={[
          { id: 'decisions', label: 'Decisions', badge },
          { id: 'vocabulary', label: 'Vocabulary' },
        ]}
        current={tab}
        onChange={setTab}
      >
        <div className="rules-body">
          {tab === 'decisions' && current && <DecisionList decisions={decisions} current={current.key} />}
          <div className="rules-content" key={tab === 'decisions' ? current?.key : tab}>
            {troubles.length > 0 && (
              <div className="page rules-trouble">
                {troubles.map((one, at) => (
                  <FailureNotice key={at} failure={one} />
                ))}
              </div>
            )}
            {tab === 'vocabulary' ? (
              <VocabularyPage />
            ) : current ? (
              <DecisionPage decision={current} newValues={data?.newValues ?? []} />
            ) : data ? (
              <Empty
                icon={Scale}
                title="No story has a decision table yet"
                actions={<Button onClick={() => go({ screen: 'backlog' })}>Go to stories</Button>}
              >
                Once one has, you can try a case here, and see where stories contradict each other.
              </Empty>
            ) : (
              !failure && <p className="page muted">Reading the stories’ tables…</p>
            )}
          </div>
        </div>
      </Tabs>
    </div>
  );
}
