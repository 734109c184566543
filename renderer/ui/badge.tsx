import {
  BookOpen,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleOff,
  Lock,
  PencilLine,
  Quote,
  Sparkles,
  Stamp,
  TriangleAlert,
  User,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { STATUS_NAMES, type Status } from '../../shared/status/open-points';
import { BUILT_IN, describeOrigin, reviewerName, type Origin } from '../../shared/story/item';
import { SEATS } from '../../shared/story/personas';

export type Tone = 'neutral' | 'accent' | 'yellow' | 'blue' | 'green' | 'red' | 'orange' | 'purple';

export function Badge(props: {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}): ReactNode {
  const { tone = 'neutral', icon: Icon, title, children } = props;
  return (
    <span className={`badge tone-${tone}`} title={title}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </span>
  );
}

const STATUS_LOOKS: Record<Status, { tone: Tone; icon: LucideIcon; title: string }> = {
  draft: { tone: 'neutral', icon: CircleDashed, title: 'Not reviewed yet' },
  refining: { tone: 'yellow', icon: CircleDot, title: 'Something is still open' },
  ready: { tone: 'blue', icon: CircleCheck, title: 'Nothing is open: it can be approved' },
  approved: { tone: 'purple', icon: Stamp, title: 'Approved, and not exported yet' },
  locked: { tone: 'green', icon: Lock, title: 'The feature file is the approved text' },
  amending: { tone: 'orange', icon: PencilLine, title: 'Changed here since it was approved' },
  drifted: { tone: 'red', icon: TriangleAlert, title: 'The feature file is no longer the approved text' },
  retired: { tone: 'neutral', icon: CircleOff, title: 'Withdrawn' },
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge {...STATUS_LOOKS[status]}>{STATUS_NAMES[status]}</Badge>;
}

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { tone, icon: Icon } = STATUS_LOOKS[status];
  return (
    <Icon
      className={`tone-${tone}`}
      style={{ stroke: 'var(--tone)' }}
      role="img"
      aria-label={STATUS_NAMES[status]}
    />
  );
}

function originLook(origin: Origin): { icon: LucideIcon; text: string; detail?: string } {
  switch (origin.kind) {
    case 'stated':
      return { icon: Quote, text: describeOrigin(origin), detail: `“${origin.quote}”` };
    case 'answered':
      return {
        icon: User,
        text: describeOrigin(origin),
        detail: origin.why ?? new Date(origin.at).toLocaleString(),
      };
    case 'cited':
      return { icon: BookOpen, text: describeOrigin(origin), detail: `“${origin.quote}”` };
    case 'proposed':
      return {
        icon: origin.reviewer === BUILT_IN ? Wrench : Sparkles,
        text: `${SEATS[origin.persona].name} · ${reviewerName(origin.reviewer)}`,
        detail: origin.why,
      };
  }
}

/** Where an item came from. */
export function OriginLabel({ origin }: { origin: Origin }): ReactNode {
  const { icon: Icon, text, detail } = originLook(origin);
  return (
    <span className="origin" title={[describeOrigin(origin), detail].filter(Boolean).join('\n')}>
      <Icon />
      <span className="truncate">{text}</span>
    </span>
  );
}
