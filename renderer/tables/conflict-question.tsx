import { Split, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Story } from '../../shared/story/story';
import { conflictsOf, type Conflict } from '../../shared/tables/column-questions';
import { Button } from '../ui/button';
import { DependsDialog } from './depends-dialog';
import { ForExample } from './open-question';
import { Pager } from './pager';
import type { Analysed } from './use-analysis';
import type { TableEditor } from './use-table-editor';

/** The two sides of a conflict, each with its claim. Choosing one narrows the other. */
export function ConflictSides({ editor, conflict }: { editor: TableEditor; conflict: Conflict }): ReactNode {
  const [busy, setBusy] = useState(false);
  const [splitting, setSplitting] = useState(false);
  const { ofClaims } = editor.table;
  const choose = async (winner: string): Promise<void> => {
    const answer = { kind: 'answered' as const, winner };
    setBusy(true);
    await editor.settle(conflict.id, answer);
    setBusy(false);
  };
  return (
    <>
      <div className="conflict-sides">
        {conflict.sides.map(({ rule, number, outcome, claim }, at) => (
          <button
            key={rule.id}
            type="button"
            className="conflict-side"
            aria-keyshortcuts={String(at + 1)}
            disabled={busy}
            onClick={() => void choose(rule.id)}
          >
            <span>
              <kbd aria-hidden className="ask-key">
                {at + 1}
              </kbd>{' '}
              <strong>{outcome}</strong>
            </span>{' '}
            <span className="muted">{claim ? `“${claim}”` : `column ${number}`}</span>
          </button>
        ))}
      </div>
      <div className="row wrap ask-others">
        <Button small variant="quiet" icon={Split} onClick={() => setSplitting(true)}>
          It depends
        </Button>
        {ofClaims ? (
          <span className="muted small">Or choose a claim, and the other gains an exception.</span>
        ) : (
          <Button small variant="quiet" onClick={() => editor.edit({ type: 'details', hitPolicy: 'first' })}>
            Always let the first column win
          </Button>
        )}
      </div>
      {splitting && (
        <DependsDialog
          editor={editor}
          id={conflict.id}
          about={conflict.text}
          onClose={() => setSplitting(false)}
        />
      )}
    </>
  );
}

interface Props {
  story: Story;
  editor: TableEditor;
  analysed: Analysed;
  onShow: (rule: string) => void;
}

/** One pair of columns that disagree. */
export function ConflictQuestion({ story, editor, analysed, onShow }: Props): ReactNode {
  const [wanted, setWanted] = useState(0);
  const conflicts = useMemo(() => conflictsOf(story, analysed.table, analysed.analysis), [story, analysed]);
  const at = Math.min(wanted, conflicts.length - 1);
  const conflict = conflicts[at];
  if (!conflict) return null;
  const turn = (next: number): void => {
    setWanted(next);
    onShow(conflicts[next]?.sides[0]?.rule.id ?? '');
  };
  return (
    <article className="ask conflict" aria-label={`Conflict: ${conflict.text}`}>
      <div className="row">
        <span className="ask-label grow">
          <TriangleAlert /> Columns {conflict.overlap.rules.join(' and ')} conflict
        </span>
        <Pager at={at} count={conflicts.length} onTurn={turn} noun="conflict" />
      </div>
      <div>
        <h3>{conflict.text}</h3>
        <ForExample region={conflict.overlap} />
      </div>
      <ConflictSides key={conflict.id} editor={editor} conflict={conflict} />
    </article>
  );
}
