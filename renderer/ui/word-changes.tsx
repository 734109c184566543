import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import './word-changes.css';

// Past this many edits a text reads better as the old one and then the new.
const MOST_EDITS = 12;

/** A text with what an edit took out struck through, and what it put in marked. */
export function WordChanges({ before, after }: { before: string; after: string }): ReactNode {
  const runs = after ? diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) : undefined;
  const className = `word-changes verbatim ${/^\s*\|/m.test(before) ? 'has-rows' : ''}`;
  if (!runs)
    return (
      <div className={className}>
        {before && <del className="whole">{before}</del>}
        {after && <ins className="whole">{after}</ins>}
      </div>
    );
  return (
    <div className={className}>
      {runs.map(({ added, removed, value }, at) =>
        added ? <ins key={at}>{value}</ins> : removed ? <del key={at}>{value}</del> : value,
      )}
    </div>
  );
}
