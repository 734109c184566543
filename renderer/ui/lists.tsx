import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button';
import './lists.css';

/** A row that opens. What it holds is drawn only then. */
export function Fold(props: { summary: ReactNode; open?: boolean; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details className="fold" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="row wrap">
        <ChevronRight className="fold-chevron" />
        {props.summary}
      </summary>
      {open && <div className="stack tight">{props.children}</div>}
    </details>
  );
}

const FIRST_ROWS = 12;
const MORE_ROWS = 100;

/** A bordered list of `<li>` elements, of which a long one shows the first few. */
export function Rows({ children }: { children: ReactNode[] }): ReactNode {
  const [shown, setShown] = useState(FIRST_ROWS);
  const hidden = children.length - shown;
  if (children.length === 0) return null;
  return (
    <ul className="rows">
      {hidden > 1 ? children.slice(0, shown) : children}
      {hidden > 1 && (
        <li>
          <Button small variant="quiet" onClick={() => setShown(shown + MORE_ROWS)}>
            {hidden > MORE_ROWS ? `Show ${MORE_ROWS} more of ${hidden}` : `Show ${hidden} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}

const LISTED = 5;

export function firstFew(lines: string[]): string[] {
  return lines.length > LISTED + 1 ? [...lines.slice(0, LISTED), `and ${lines.length - LISTED} more`] : lines;
}

export function Sentences({ of }: { of: string[] }): ReactNode {
  if (of.length === 0) return null;
  return (
    <ul className="sentences">
      {of.map((sentence, at) => (
        <li key={at} className="verbatim">
          {sentence}
        </li>
      ))}
    </ul>
  );
}
