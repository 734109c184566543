import { ArrowLeft, ArrowRight, Copy, FilePlus2, RotateCcw, Split, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { newId } from '../../shared/story/ids';
import type { Rule } from '../../shared/story/table';
import { columnSentence } from '../../shared/tables/column-sentence';
import type { InStep } from '../../shared/tables/in-step';
import { describeClosed, isDecided } from '../../shared/tables/outcomes';
import { goToStory } from '../client/navigation';
import { OriginLabel } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { GherkinText } from '../ui/gherkin-text';
import { DependsDialog } from './depends-dialog';
import { writeScenarios } from './table-actions';
import type { TableEditor } from './use-table-editor';

interface Props {
  view: StoryView;
  editor: TableEditor;
  rule: Rule;
  number: number;
  inStep?: InStep;
}

/** Who decided a column, the scenarios that illustrate it, and what can be done with it. */
export function ColumnDetails({ view: { story }, editor, rule, number, inStep }: Props): ReactNode {
  const { table, edit, editAndTell } = editor;
  const [splitting, setSplitting] = useState(false);
  const remove = (): void =>
    editAndTell(rule.closed ? 'Reopened.' : `Deleted column ${number}.`, {
      type: 'remove-rule',
      rule: rule.id,
    });
  const illustrating = inStep?.illustrated.find((entry) => entry.rule === rule.id)?.scenarios;
  const move = (by: number): void => edit({ type: 'move-rule', rule: rule.id, to: number - 1 + by });
  return (
    <section className="column-details stack tight" aria-label={`Column ${number}`}>
      <div className="row wrap">
        <h3>Column {number}</h3>
        <span className="grow row">
          <OriginLabel origin={rule.origin ?? table.origin} />
        </span>
        {isDecided(rule) && (
          <Button small variant="quiet" icon={Split} onClick={() => setSplitting(true)}>
            Split
          </Button>
        )}
        <IconButton
          small
          icon={ArrowLeft}
          label="Move column left"
          disabled={number === 1}
          onClick={() => move(-1)}
        />
        <IconButton
          small
          icon={ArrowRight}
          label="Move column right"
          disabled={number === table.rules.length}
          onClick={() => move(1)}
        />
        <IconButton
          small
          data-first
          icon={Copy}
          label="Duplicate column"
          onClick={() => edit({ type: 'put-rule', rule: { ...rule, id: newId() }, at: number })}
        />
        <IconButton small icon={Trash2} label="Delete column" onClick={remove} />
      </div>
      {rule.closed && (
        <div className="row wrap">
          <span>{describeClosed(rule.closed)}</span>
          <Button small icon={RotateCcw} onClick={remove}>
            Reopen
          </Button>
        </div>
      )}
      {story.scenarios
        .filter(({ id }) => illustrating?.includes(id))
        .slice(0, 3)
        .map(({ id, gherkin, state }) => (
          <div key={id} className="column-scenario">
            <GherkinText text={gherkin} language={story.language} />
            <button type="button" className="link small" onClick={() => goToStory(story.id, 'map', id)}>
              {state === 'proposed' ? 'Review on the map' : 'Show on the map'}
            </button>
          </div>
        ))}
      {inStep?.missing.includes(number) && (
        <div className="row wrap">
          <span className="muted">No scenario shows this column yet.</span>
          <Button small icon={FilePlus2} onClick={() => void writeScenarios(story.id, table.id, [rule.id])}>
            Write its scenario
          </Button>
        </div>
      )}
      {splitting && (
        <DependsDialog
          isDecided
          editor={editor}
          id={rule.id}
          about={columnSentence(table, rule)}
          onClose={() => setSplitting(false)}
        />
      )}
    </section>
  );
}
