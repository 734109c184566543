import { useMemo, type ReactNode } from 'react';
import { itemOf, type Step } from '../../shared/meeting/agenda';
import { excerptsOf, passagesUnder, tableIn, type Excerpt } from '../../shared/meeting/evidence';
import { textOf } from '../../shared/story/describe-item';
import type { Story, StoryItem } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import { MarkdownText } from '../briefs/markdown-text';
import { Quotation } from '../map/quotation';
import { CompactGrid } from '../tables/compact-grid';
import { gridColumns } from '../tables/grid-model';
import { useAnalysis } from '../tables/use-analysis';
import { GherkinText } from '../ui/gherkin-text';
import { Fold } from '../ui/lists';
import { tableQuestionOf } from './step-cards';

const MOST_COLUMNS = 6;

/** With `asked`, the other open columns and conflicts make way for these. */
function TableAtHand({ table, asked }: { table: Table; asked?: string[] }): ReactNode {
  const analysed = useAnalysis(table);
  const columns = useMemo(() => gridColumns(table, analysed), [table, analysed]);
  const isAsked = ({ id, open }: (typeof columns)[number]): boolean =>
    asked?.includes(open?.id ?? id) ?? true;
  const shown = columns.filter((one) => isAsked(one) || (one.look !== 'open' && one.look !== 'conflict'));
  return (
    <div className="stack tight walk-table">
      <h3>The table “{table.name}”</h3>
      <CompactGrid table={table} columns={shown} most={MOST_COLUMNS} />
    </div>
  );
}

function DraftExcerpt({ runs }: { runs: Excerpt }): ReactNode {
  const table = tableIn(runs);
  if (!table)
    return (
      <p className="verbatim walk-excerpt" dir="auto">
        {runs.map(({ text, marked }, at) => (marked ? <mark key={at}>{text}</mark> : text))}
      </p>
    );
  const row = (Cell: 'th' | 'td', cells: string[], key?: number): ReactNode => (
    <tr key={key}>
      {cells.map((cell, at) => (
        <Cell key={at}>{cell}</Cell>
      ))}
    </tr>
  );
  return (
    <div className="walk-excerpt brief-markdown" dir="auto">
      <table>
        {table.headings && <thead>{row('th', table.headings)}</thead>}
        <tbody>{table.rows.map((cells, at) => row('td', cells, at))}</tbody>
      </table>
    </div>
  );
}

function askedIn(story: Story, step: Step): string[] | undefined {
  const { question } = tableQuestionOf(story, step) ?? {};
  if (question?.kind === 'conflict') return question.sides.map(({ rule }) => rule.id);
  return question && (question.kind === 'gap' ? [question.id] : question.columns.map(({ id }) => id));
}

/** The item that a question is about, or that a proposal would change. */
function subjectOf(story: Story, item: StoryItem | undefined): StoryItem | undefined {
  if (item && 'options' in item) return itemOf(story, item.about);
  return item && 'gherkin' in item ? itemOf(story, item.revises ?? item.claim) : undefined;
}

/** What a step rests on, where its cards do not show that themselves. */
export function AtHand({ story, step }: { story: Story; step: Step }): ReactNode {
  const item = itemOf(story, step.item);
  const subject = subjectOf(story, item);
  const inQuestion = step.kind === 'proposal' ? undefined : step.blockers[0]?.table;
  const table = story.tables.find(({ id }) => id === (inQuestion ?? subject?.id));
  const excerpts = useMemo(() => excerptsOf(story.draft, passagesUnder(story, step)), [story, step]);
  // A statement's card quotes its sources, and a contradiction's card the words that it goes against.
  const isQuoted = !item || ('options' in item ? item.contradicts?.length : 'text' in item);
  const grounds = (item?.basis ?? []).filter(({ on }) => on === 'decision' || (on === 'source' && !isQuoted));
  const draft = <MarkdownText text={story.draft} language={story.language} />;
  return (
    <section className="walk-at-hand stack" aria-label="At hand">
      {table && <TableAtHand table={table} asked={askedIn(story, step)} />}
      {subject && !('rules' in subject) && (
        <div className="stack tight">
          <h3>
            {item && 'options' in item ? 'It is about' : item?.revises ? 'It would replace' : 'It shows'}
          </h3>
          {'gherkin' in subject ? (
            <GherkinText text={subject.gherkin} language={story.language} />
          ) : (
            <p className="verbatim">{textOf(subject, story.language)}</p>
          )}
        </div>
      )}
      {grounds.length > 0 && step.kind !== 'stale' && (
        <div className="stack tight">
          <h3>It rests on</h3>
          {grounds.map(({ on, id, text }, at) => (
            <Quotation key={at} words={{ quote: text }} from={on === 'source' ? id : 'a decision'} />
          ))}
        </div>
      )}
      {story.draft.trim() && (
        <div className="stack tight">
          <h3>The draft</h3>
          {excerpts.map((runs, place) => (
            <DraftExcerpt key={place} runs={runs} />
          ))}
          <Fold
            open={excerpts.length === 0 && !table && !subject}
            summary={<span className="muted">All of it</span>}
          >
            {draft}
          </Fold>
        </div>
      )}
    </section>
  );
}
