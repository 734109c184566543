import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FilePreview, ImportAction } from '../../shared/api/import';
import { Badge, type Tone } from '../ui/badge';
import { Checkbox } from '../ui/fields';

export interface PreviewRow {
  id: string;
  /** Which of the files it is from. */
  source: number;
  story: FilePreview['stories'][number];
}

interface PreviewListProps {
  rows: PreviewRow[];
  unticked: ReadonlySet<string>;
  onUntick: (ids: ReadonlySet<string>) => void;
  /** The file to show. It follows the current row, and the current row follows it. */
  source: number;
  onShow: (source: number) => void;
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

/** The stories that were found, beside the draft of the current one. Arrow keys move, Space ticks. */
export function PreviewList({ rows, unticked, onUntick, source, onShow }: PreviewListProps): ReactNode {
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
  const story = rows[current]?.story;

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
              const { title, outcome } = row.story;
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
                  <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>
                </li>
              );
            })}
          </ul>
        </div>
      </div>
      {story && (
        <section key={current} className="import-draft stack" aria-label="Draft" tabIndex={0}>
          <div>
            <h3>{story.title}</h3>
            <p className="muted small">
              {[story.key, `Line ${story.line}`, OUTCOMES[story.outcome].meaning].filter(Boolean).join(' · ')}
            </p>
          </div>
          <p className="verbatim">{story.draft}</p>
        </section>
      )}
    </div>
  );
}
