import { ArrowRight, FilePlus2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Table } from '../../shared/story/table';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { CompactGrid } from './compact-grid';
import { DecidedMeter } from './decided-meter';
import { gridColumns } from './grid-model';
import { ReadBackList } from './read-back';
import { writeScenarios } from './table-actions';
import { useAnalysis } from './use-analysis';
import './tables.css';

const MOST_COLUMNS = 5;

function Summary({ view, table }: { view: StoryView; table: Table }): ReactNode {
  const story = view.story.id;
  const lacksScenarios = view.findings.some(
    ({ check, item }) => check === 'column-without-scenario' && item === table.id,
  );
  const analysed = useAnalysis(table);
  const columns = useMemo(() => gridColumns(table, analysed), [table, analysed]);
  // What a table of claims asks stands among the open questions.
  const [open, ...more] = (!table.ofClaims && analysed?.analysis.unspecified) || [];
  return (
    <div className="stack tight">
      <div className="row wrap">
        <h3 className="grow">{table.name}</h3>
        <DecidedMeter analysis={analysed?.analysis} />
      </div>
      <CompactGrid table={table} columns={columns} most={MOST_COLUMNS} />
      {table.state === 'proposed' && <ReadBackList story={view.story} table={table} />}
      <div className="row wrap">
        <Button small icon={ArrowRight} onClick={() => goToStory(story, 'tables', open?.id ?? table.id)}>
          {open ? 'Decide' : 'Open table'}
        </Button>
        {lacksScenarios && (
          <Button small icon={FilePlus2} onClick={() => void writeScenarios(story, table.id)}>
            Write the scenarios
          </Button>
        )}
        {open && (
          <span className="card-question">
            {open.question}{' '}
            {more.length > 0 && <span className="muted">And {more.length.toLocaleString('en')} more.</span>}
          </span>
        )}
      </div>
    </div>
  );
}

export function TableCard({ view, table: id }: { view: StoryView; table: string }): ReactNode {
  const table = view.story.tables.find((candidate) => candidate.id === id);
  if (table?.addsTo)
    return (
      <div className="stack tight">
        <h3>Further columns for “{table.name}”</h3>
        <ReadBackList story={view.story} table={table} />
      </div>
    );
  return table && <Summary view={view} table={table} />;
}
