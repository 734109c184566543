import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import type { Table } from '../../shared/story/table';
import { questionsOf, type TableQuestion } from '../../shared/tables/column-questions';
import { goToStory } from '../client/navigation';
import { ConflictSides } from '../tables/conflict-question';
import { ForExample, WaysOut } from '../tables/open-question';
import { useTableEditor } from '../tables/use-table-editor';

// Each answer may settle others, and the table has them all.
const MOST_CARDS = 6;
const MOST_CASES = 5;

const KICKERS = {
  gap: (noun: string) => `No ${noun} decides this`,
  gaps: (noun: string) => `No ${noun} decides these`,
  conflict: (noun: string) => `Two ${noun}s disagree`,
};

export function TableQuestionCard({
  view,
  table,
  question,
  others,
}: {
  view: StoryView;
  table: Table;
  question: TableQuestion;
  /** How many more gaps could get the same answer. */
  others?: number;
}): ReactNode {
  const editor = useTableEditor(view.story.id, table);
  const first =
    question.kind === 'gaps' ? question.columns[0]?.id : question.kind === 'gap' ? question.id : table.id;
  return (
    <article
      className="card tone-red"
      aria-label={`Question: ${question.text}`}
      tabIndex={-1}
      data-item={question.id}
      data-undecided
    >
      <span className="card-kicker">{KICKERS[question.kind](table.ofClaims ? 'claim' : 'column')}</span>
      <p className="card-text">{question.text}</p>
      {question.kind === 'gaps' ? (
        <ul className="open-cases small">
          {question.columns.slice(0, MOST_CASES).map(({ id, situation }) => (
            <li key={id}>When {situation}</li>
          ))}
          {question.columns.length > MOST_CASES && <li>And {question.columns.length - MOST_CASES} more</li>}
        </ul>
      ) : (
        <ForExample region={question.kind === 'gap' ? question.column : question.overlap} />
      )}
      {question.kind === 'conflict' ? (
        <ConflictSides editor={editor} conflict={question} />
      ) : (
        <WaysOut
          view={view}
          editor={editor}
          id={question.id}
          others={others}
          column={question.kind === 'gap' ? question.column : undefined}
        />
      )}
      <div className="card-footer muted small">
        <span className="grow">
          From the {table.state === 'proposed' && 'proposed '}table “{table.name}”
        </span>
        <button
          type="button"
          className="link small"
          onClick={() => goToStory(view.story.id, 'tables', first)}
        >
          {question.kind === 'gaps' ? 'One by one' : 'Show'}
        </button>
      </div>
    </article>
  );
}

/** What the tables of claims ask, as cards for the example map. */
export function tableQuestionCards(view: StoryView): ReactNode[] {
  return notRejected(view.story.tables)
    .filter(({ ofClaims }) => ofClaims)
    .flatMap((table) =>
      questionsOf(view.story, table)
        .slice(0, MOST_CARDS)
        .map((question) => <TableQuestionCard key={question.id} {...{ view, table, question }} />),
    );
}
