import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeOutcomes } from '../../shared/tables/outcomes';
import { resolveConflict } from '../../shared/tables/resolve-conflict';
import { toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { ForExample } from './open-question';
import { Pager } from './pager';
import type { Analysed } from './use-analysis';
import type { TableEditor } from './use-table-editor';

interface Props {
  editor: TableEditor;
  analysed: Analysed;
  onShow: (rule: string) => void;
}

/** One pair of columns that disagree. Choosing one narrows the other. */
export function ConflictQuestion({ editor: { table, edit }, analysed, onShow }: Props): ReactNode {
  const [wanted, setWanted] = useState(0);
  const conflicts = analysed.analysis.overlaps.filter(({ conflict }) => conflict);
  const at = Math.min(wanted, conflicts.length - 1);
  const conflict = conflicts[at];
  if (!conflict) return null;
  const ruleAt = (number = 0): { id: string; then: string[] } =>
    analysed.table.rules[number - 1] ?? { id: '', then: [] };
  const turn = (next: number): void => {
    setWanted(next);
    onShow(ruleAt(conflicts[next]?.rules[0]).id);
  };
  const choose = (winner: number): void => {
    const loser = conflict.rules.find((number) => number !== winner);
    edit(...resolveConflict(table, ruleAt(winner).id, ruleAt(loser).id));
    toastUndo(`Column ${loser} no longer covers those cases.`);
  };
  const question = `Which applies${conflict.situation && ` when ${conflict.situation}`}?`;
  return (
    <article className="ask conflict" aria-label={`Conflict: ${question}`}>
      <div className="row">
        <span className="ask-label grow">
          <TriangleAlert /> Columns {conflict.rules.join(' and ')} conflict
        </span>
        <Pager at={at} count={conflicts.length} onTurn={turn} noun="conflict" />
      </div>
      <div>
        <h3>{question}</h3>
        <ForExample region={conflict} />
      </div>
      <div className="row wrap">
        {conflict.rules.map((number) => (
          <Button key={number} onClick={() => choose(number)}>
            {describeOutcomes(table, ruleAt(number).then)} <span className="muted">column {number}</span>
          </Button>
        ))}
        <Button variant="quiet" onClick={() => edit({ type: 'details', hitPolicy: 'first' })}>
          Always let the first column win
        </Button>
      </div>
    </article>
  );
}
