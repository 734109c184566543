import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FilePreview, ImportAction } from '../../shared/api/import';
import type { Side } from '../../shared/import/take-side';
import { Badge, type Tone } from '../ui/badge';
import { DiffView } from '../ui/diff-view';
import { Checkbox } from '../ui/fields';
import { SideChoice } from './side-choice';

export interface PreviewRow {
  id: string;
  /** Which of the files it is from. */
  source: number;
  /** A ticket has no line. */
  hasLine: boolean;
  story: FilePreview['stories'][number];
  /** The choice made where both sides changed. */
  side?: Side;
}

interface PreviewListProps {
  rows: PreviewRow[];
  unticked: ReadonlySet<string>;
  onUntick: (ids: ReadonlySet<string>) => void;
  /** The file to show. It follows the current row, and the current row follows it. */
  source: number;
  onShow: (source: number) => void;
  onChoose: (story: string, side: Side | undefined) => void;
}

const ROW_HEIGHT = 32;

const OUTCOMES: Record<ImportAction, { label: string; tone: Tone; meaning: string }> = {
  added: { label: 'New', tone: 'green', meaning: 'Becomes a new draft' },
  updated: {
    label: 'Update',
    tone: 'blue',
    meaning: 'Updates the draft and keeps everything decided about it',
  },
  unchanged: { label: 'Same', tone: 'neutral', meaning: 'Here already, with nothing new' },
  kept: { label: 'Kept', tone: 'orange', meaning: 'The version here stays as it is' },
};

const UNDECIDED = {
  label: 'Choose',
  tone: 'orange' as const,
  meaning: 'Changed both here and in the file. Yours stays until you choose, now or later',
};

const outcomeOf = ({ story, side }: PreviewRow): (typeof OUTCOMES)[ImportAction] =>
  story.conflict && !side ? UNDECIDED : OUTCOMES[story.outcome];

/** The draft that a story will have, as a difference where it has one already. */
function Draft({ story: { title, draft, before, outcome } }: Pick<PreviewRow, 'story'>): ReactNode {
  if (before && before.draft.trimEnd() !== draft.trimEnd())
    return <DiffView label="Changes to the draft" before={before.draft.trimEnd()} after={draft.trimEnd()} />;
  return (
    <>
      {outcome === 'updated' && (
        <p className="muted small">
          The draft stays as it is.{before?.title === title && ' Its tags, kind, ticket or sources change.'}
        </p>
      )}
      <p className="verbatim">{draft}</p>
    </>
  );
}

function RowDraft({ row, onChoose }: { row: PreviewRow; onChoose: (side?: Side) => void }): ReactNode {
  const { title, key, kind, line, before, conflict, sources } = row.story;
  const facts = [
    key,
    kind && { bug: 'Bug', task: 'Task' }[kind],
    row.hasLine && `Line ${line}`,
    outcomeOf(row).meaning,
  ];
  return (
    <section className="import-draft stack" aria-label="Draft" tabIndex={0}>
      <div>
        <h3>{title}</h3>
        <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
        {sources && <p className="muted small">Sources: {sources.join(', ')}</p>}
      </div>
      {before && before.title !== title && (
        <DiffView label="Changes to the title" before={`Title: ${before.title}`} after={`Title: ${title}`} />
      )}
      {conflict ? (
        <SideChoice conflict={conflict} side={row.side} onChoose={onChoose} />
      ) : (
        <Draft story={row.story} />
      )}
    </section>
  );
}

/** The stories that were found, beside the draft of the current one. Arrow keys move, Space ticks. */
export function PreviewList(props: PreviewListProps): ReactNode {
  const { rows, unticked, onUntick, source, onShow, onChoose } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(0);
  const first = rows.findIndex((row) => row.source === source);
  const current = rows[wanted]?.source === source ? wanted : Math.max(0, first);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => list.scrollToIndex(current), [list, current]);
  // The current row and its neighbours stay mounted, so the keyboard never loses its place.
  const mounted = [
    ...new Set([...list.getVirtualItems().map(({ index }) => index), current - 1, current, current + 1]),
  ].sort((a, b) => a - b);

  const show = (at: number): void => {
    setWanted(at);
    onShow(rows[at]?.source ?? 0);
  };
  const move = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    scroller.current?.querySelector<HTMLElement>(`[data-row="${current + step}"]`)?.focus();
  };
  const tick = (id: string, ticked: boolean): void =>
    onUntick(new Set(ticked ? [...unticked].filter((other) => other !== id) : [...unticked, id]));
  const shown = rows[current];

  return (
    <div className="import-preview">
      <div className="import-list">
        <div className="import-row">
          <Checkbox
            label="All stories"
            checked={rows.every(({ id }) => !unticked.has(id))}
            onChange={(all) => onUntick(new Set(all ? [] : rows.map(({ id }) => id)))}
          />
        </div>
        <div ref={scroller} className="import-rows" onKeyDown={move}>
          <ul className="plain-list" aria-label="Stories found" style={{ height: list.getTotalSize() }}>
            {mounted.map((at) => {
              const row = rows[at];
              if (!row) return null;
              const { title } = row.story;
              return (
                <li
                  key={at}
                  className="import-row"
                  aria-current={at === current}
                  style={{ top: at * ROW_HEIGHT }}
                  onClick={() => show(at)}
                >
                  <Checkbox
                    label={title}
                    hideLabel
                    data-row={at}
                    tabIndex={at === current ? 0 : -1}
                    checked={!unticked.has(row.id)}
                    onFocus={() => show(at)}
                    onChange={(ticked) => tick(row.id, ticked)}
                  />
                  <span className="grow truncate" aria-hidden>
                    {title}
                  </span>
                  <Badge tone={outcomeOf(row).tone}>{outcomeOf(row).label}</Badge>
                </li>
              );
            })}
          </ul>
        </div>
      </div>
      {shown && <RowDraft key={current} row={shown} onChoose={(side) => onChoose(shown.story.id, side)} />}
    </div>
  );
}
