import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Problem } from '../../shared/tables/compile';
import { columnsInWords, inGridTerms } from '../../shared/tables/grid-terms';
import type { InStep } from '../../shared/tables/in-step';
import { listedValues } from '../../shared/tables/infer-condition';
import { plural } from '../../shared/text/plural';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { writeScenarios } from './table-actions';
import type { Analysed } from './use-analysis';
import type { TableEditor } from './use-table-editor';

const MOST_OF_A_KIND = 3;

interface Props {
  view: StoryView;
  editor: TableEditor;
  analysed: Analysed;
  inStep?: InStep;
  onShow: (rule: string, row?: number) => void;
}

function Unreadable({
  editor: { table, edit },
  analysed,
  onShow,
  problem,
}: Props & { problem: Problem }): ReactNode {
  const at = table.conditions.findIndex(({ name }) => name === problem.condition);
  const condition = table.conditions[at];
  const rule = analysed.table.rules[(problem.rule ?? 0) - 1];
  const isNew = condition && problem.message.includes('is not among its values');
  const widen = (): void => {
    if (condition)
      edit({
        type: 'put-condition',
        at,
        condition: {
          ...condition,
          domain: listedValues(condition.name, [condition.domain ?? '', problem.cell]),
        },
      });
  };
  const actions = rule && (
    <>
      {isNew && (
        <Button small onClick={widen}>
          Add it to the values
        </Button>
      )}
      <Button small onClick={() => onShow(rule.id, at)}>
        Go to the cell
      </Button>
    </>
  );
  return (
    <Notice tone="red" actions={actions}>
      {inGridTerms(problem.message)}
    </Notice>
  );
}

/** Cells that cannot be read. Until they can, the analysis is partial, so these come first. */
export function CellProblems(props: Props): ReactNode {
  const { problems } = props.analysed.analysis;
  return (
    <>
      {problems.slice(0, MOST_OF_A_KIND).map((problem, at) => (
        <Unreadable key={at} {...props} problem={problem} />
      ))}
      {problems.length > MOST_OF_A_KIND && (
        <p className="muted small">{plural(problems.length - MOST_OF_A_KIND, 'more cell')} cannot be read.</p>
      )}
    </>
  );
}

/** What is not a question: limits, columns that never apply, and scenarios that are out of step. */
export function TableNotices({
  view: { story, stale, withoutExample },
  editor: { table },
  analysed,
  inStep,
  onShow,
}: Props): ReactNode {
  const { leftOut, neverFire, overlaps, split } = analysed.analysis;
  const missing = inStep?.missing ?? [];
  // A stale scenario is shown once, beside what changed.
  const contradictions = (inStep?.contradictions ?? []).filter(
    ({ scenario }) => !stale.some(({ item }) => item === scenario.id),
  );
  const proposed = withoutExample.flatMap((point) => (point.table === table.id && point.proposal) || []);
  const show = (number: number): ReactNode => (
    <Button small onClick={() => onShow(analysed.table.rules[number - 1]?.id ?? '')}>
      Show
    </Button>
  );
  const repeat = table.hitPolicy === 'unique' ? overlaps.find(({ conflict }) => !conflict) : undefined;
  return (
    <>
      {contradictions.slice(0, MOST_OF_A_KIND).map(({ scenario, message, certain }) => {
        const revision = story.scenarios.find(
          ({ revises, state }) => revises === scenario.id && state === 'proposed',
        );
        const actions = (
          <>
            {scenario.covers && !revision && (
              <Button small onClick={() => void writeScenarios(story.id, table.id, scenario.covers?.rules)}>
                Propose new text
              </Button>
            )}
            <Button small onClick={() => goToStory(story.id, 'map', (revision ?? scenario).id)}>
              {revision ? 'Review the new text' : 'Show the scenario'}
            </Button>
          </>
        );
        return (
          <Notice key={scenario.id} tone={certain ? 'red' : 'orange'} actions={actions}>
            {message}
          </Notice>
        );
      })}
      {leftOut.length > 0 && <Notice tone="orange">{leftOut.join(' ')}</Notice>}
      {neverFire.slice(0, MOST_OF_A_KIND).map(({ rule, message }) => (
        <Notice key={rule} actions={show(rule)}>
          {inGridTerms(message)}
        </Notice>
      ))}
      {repeat && (
        <Notice actions={show(repeat.rules[0])}>
          {columnsInWords(repeat.rules)} both apply{repeat.situation && ` when ${repeat.situation}`}. They
          agree.
        </Notice>
      )}
      {missing.length > 0 && table.state === 'accepted' && (
        <Notice
          actions={
            <Button small onClick={() => void writeScenarios(story.id, table.id)}>
              Write {plural(missing.length, 'scenario')}
            </Button>
          }
        >
          {columnsInWords(missing)} {missing.length === 1 ? 'has' : 'have'} no scenario.
        </Notice>
      )}
      {proposed.length > 0 && (
        <Notice
          actions={
            <Button small onClick={() => goToStory(story.id, 'map', proposed[0])}>
              Review on the map
            </Button>
          }
        >
          {plural(proposed.length, 'scenario')} from this table {proposed.length === 1 ? 'waits' : 'wait'} for
          you. Steps that are made from its headings are only proposed.
        </Notice>
      )}
      {split && <Notice>{split}</Notice>}
    </>
  );
}
