import { CircleCheck, CircleDashed, CircleHelp, CircleX, History, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Fact } from '../../shared/evidence/story-evidence';
import type { Tone } from '../ui/badge';

const LOOKS: Record<Fact['state'], { tone: Tone; icon: LucideIcon }> = {
  yes: { tone: 'green', icon: CircleCheck },
  no: { tone: 'red', icon: CircleX },
  unclear: { tone: 'neutral', icon: CircleHelp },
  stale: { tone: 'orange', icon: History },
  'not-measured': { tone: 'neutral', icon: CircleDashed },
};

export function FactMark({ state, children }: { state: Fact['state']; children?: ReactNode }): ReactNode {
  const { tone, icon: Icon } = LOOKS[state];
  return (
    <span className={`fact-mark tone-${tone} fact-${state}`}>
      <Icon />
      {children}
    </span>
  );
}
