import { useState, type ReactNode } from 'react';
import type { FailureData } from '../../shared/contract/failure';
import type { Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { ChevronRight, type IconComponent } from '../ui/icons';
import { FailureNotice } from '../ui/notice';
import { inAppWords } from './app-words';
import './lock.css';

export interface BannerProps {
  tone: Tone;
  icon: IconComponent;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Where things stand, and the next step. */
export function Banner({ tone, icon: Icon, title, actions, children }: BannerProps): ReactNode {
  return (
    <div className={`panel lock-banner tone-${tone}`}>
      <Icon />
      <div className="grow" role="status">
        <h2>{title}</h2>
        <p className="muted">{children}</p>
      </div>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

export function LockFailure({ failure }: { failure?: FailureData }): ReactNode {
  return <FailureNotice failure={failure && { ...failure, message: inAppWords(failure.message) }} />;
}

/** A row that opens. What it holds is drawn only then. */
export function Fold(props: { summary: ReactNode; open?: boolean; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details className="lock-fold" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="row wrap">
        <ChevronRight className="lock-chevron" />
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
    <ul className="lock-list">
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
    <ul className="lock-sentences">
      {of.map((sentence, at) => (
        <li key={at} className="verbatim">
          {sentence}
        </li>
      ))}
    </ul>
  );
}
