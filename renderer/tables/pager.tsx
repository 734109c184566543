import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { REPEATS } from '../ui/act-once';
import { IconButton } from '../ui/button';

export interface Paging {
  at: number;
  count: number;
  onTurn: (at: number) => void;
}

export function Pager({ at, count, onTurn, noun }: Paging & { noun: string }): ReactNode {
  if (count < 2) return null;
  return (
    <span className="row pager small">
      <IconButton
        {...REPEATS}
        small
        icon={ChevronLeft}
        label={`Previous ${noun}`}
        onClick={() => onTurn((at + count - 1) % count)}
      />
      {at + 1} of {count.toLocaleString('en')}
      <IconButton
        {...REPEATS}
        small
        icon={ChevronRight}
        label={`Next ${noun}`}
        onClick={() => onTurn((at + 1) % count)}
      />
    </span>
  );
}
