import {
  BookOpen,
  CircleCheck,
  CircleOff,
  Clock,
  GitBranch,
  MessageCircleQuestion,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { BriefStatus } from '../../shared/briefs/answer';
import { describeStatus, type BriefView } from '../../shared/briefs/view';
import { Badge, type Tone } from '../ui/badge';

const LOOKS: Record<BriefStatus, { tone: Tone; icon: LucideIcon }> = {
  open: { tone: 'purple', icon: MessageCircleQuestion },
  disagreement: { tone: 'red', icon: TriangleAlert },
  answered: { tone: 'green', icon: CircleCheck },
  resolved: { tone: 'blue', icon: BookOpen },
  deferred: { tone: 'neutral', icon: Clock },
  withdrawn: { tone: 'neutral', icon: CircleOff },
};

/** With `grouped`, it leaves out what the inbox's tab already says. */
export function BriefBadges({ view, grouped }: { view: BriefView; grouped?: boolean }): ReactNode {
  const { status, sourceChanged, waitsFor, brief, branch } = view;
  const isPlain = !sourceChanged && ['open', 'answered', 'resolved'].includes(status);
  return (
    <>
      {!(grouped && isPlain) && (
        <Badge {...(sourceChanged ? { tone: 'orange', icon: TriangleAlert } : LOOKS[status])}>
          {describeStatus(view)}
        </Badge>
      )}
      {waitsFor && brief.blocking && (
        <Badge tone="orange" title="The asker cannot go on without the answer">
          Blocking
        </Badge>
      )}
      {branch && (
        <Badge icon={GitBranch} title={`On the branch ${branch}`}>
          {branch}
        </Badge>
      )}
    </>
  );
}
