import { useMemo, type ReactNode } from 'react';
import { diffRows } from './diff-rows';
import './diff-view.css';

const SIGNS = { same: '', added: '+', removed: '−', gap: '⋯' };
const LINES = { same: 'span', added: 'ins', removed: 'del', gap: 'span' } as const;

interface DiffProps {
  label: string;
  before?: string | null;
  after?: string | null;
  /** Unchanged lines to show around each change. */
  context?: number;
}

export function DiffView({ label, before, after, context = 3 }: DiffProps): ReactNode {
  const rows = useMemo(() => diffRows(before ?? '', after ?? '', context), [before, after, context]);
  if (rows.length === 0) return null;
  return (
    <div className="diff mono" role="group" aria-label={label} tabIndex={0}>
      <div className="diff-lines">
        {rows.map(({ kind, parts }, at) => {
          const Line = LINES[kind];
          const isTableRow = parts[0]?.text.trimStart().startsWith('|');
          return (
            <Line
              key={at}
              className={`diff-line ${kind}${isTableRow ? ' table-row' : ''}`}
              data-sign={SIGNS[kind]}
            >
              {parts.map(({ text, marked }, part) => (marked ? <mark key={part}>{text}</mark> : text))}
            </Line>
          );
        })}
      </div>
    </div>
  );
}
