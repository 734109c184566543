import { Plus } from 'lucide-react';
import { useMemo, type FormEvent, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Scenario } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import type { Column } from '../../shared/tables/column';
import { hasFixedOutcome, outlineAsTable, withExample } from '../../shared/tables/outline';
import { describeConflict } from '../../shared/tables/table-blockers';
import { plural } from '../../shared/text/plural';
import { useKept } from '../client/kept';
import { editStory } from '../story/story-actions';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';
import { CompactGrid } from './compact-grid';
import { gridColumns } from './grid-model';
import { useAnalysis } from './use-analysis';
import './tables.css';

const MOST_COLUMNS = 40;
const MOST_OFFERED = 6;

interface Outline {
  view: StoryView;
  scenario: Scenario;
  table: Table;
}

function LeftOut({ view: { story }, scenario, table, column }: Outline & { column: Column }): ReactNode {
  const outcomes = hasFixedOutcome(table) ? [] : table.outcomes.map(({ name }) => name);
  const [typed, setTyped, discard] = useKept<[string, string][]>(`example ${scenario.id} ${column.id}`, []);
  const entered = new Map(typed);
  const { run } = useAction();
  const given = Object.entries(column.example).map(([name, value]) => [name, String(value)] as const);
  const add = (event: FormEvent): void => {
    event.preventDefault();
    const gherkin = withExample(scenario.gherkin, story.language, new Map([...given, ...entered]));
    run(
      async () => (await editStory(story.id, { type: 'scenario', item: scenario.id, gherkin })) && discard(),
    );
  };
  return (
    <form className="row wrap left-out" aria-label={column.situation} onSubmit={add}>
      <span className="grow">{given.map(([name, value]) => `${name}: ${value}`).join(' · ')}</span>
      {outcomes.map((name) => (
        <TextField
          key={name}
          hideLabel
          required
          label={name}
          placeholder={name}
          value={entered.get(name) ?? ''}
          onChange={(value) => setTyped([...new Map(entered).set(name, value)])}
        />
      ))}
      <Button type="submit" icon={Plus}>
        Add example
      </Button>
    </form>
  );
}

function Examples(outline: Outline): ReactNode {
  const { table } = outline;
  const analysed = useAnalysis(table);
  const { unspecified = [], overlaps = [], leftOut = [], complete } = analysed?.analysis ?? {};
  return (
    <div className="stack">
      <CompactGrid table={table} columns={gridColumns(table, analysed)} most={MOST_COLUMNS} />
      {overlaps
        .filter(({ conflict }) => conflict)
        .slice(0, MOST_OFFERED)
        .map((overlap) => (
          <Notice key={overlap.rules.join()} tone="red">
            {describeConflict(table, overlap)}
          </Notice>
        ))}
      {leftOut.length > 0 && <Notice>{leftOut.join(' ')}</Notice>}
      {complete && unspecified.length === 0 && (
        <Notice tone="green">The examples hold every combination of their values.</Notice>
      )}
      {unspecified.length > 0 && (
        <div>
          <h3>{plural(unspecified.length, 'column has', 'columns have')} no example</h3>
          <p className="muted small">
            Only the values that the examples name are counted. Add those that matter.
          </p>
        </div>
      )}
      {unspecified.slice(0, MOST_OFFERED).map((column) => (
        <LeftOut key={column.id} {...outline} column={column} />
      ))}
    </div>
  );
}

export function OutlineTable({ view, scenario: id }: { view: StoryView; scenario: string }): ReactNode {
  const { scenarios, language } = view.story;
  const scenario = scenarios.find((candidate) => candidate.id === id);
  const table = useMemo(() => {
    const content = scenario && outlineAsTable(scenario.gherkin, language);
    return content && { ...content, id: scenario.id, state: scenario.state, origin: scenario.origin };
  }, [scenario, language]);
  if (!scenario || !table)
    return <Notice>No Given or When step of this scenario takes a value from its Examples.</Notice>;
  return <Examples view={view} scenario={scenario} table={table} />;
}
