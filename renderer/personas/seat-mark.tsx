import { Briefcase, FlaskConical, ScanEye, Server, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Seat } from '../../shared/story/models';
import type { Tone } from '../ui/badge';

export const SEAT_LOOKS: Record<Seat, { icon: LucideIcon; tone: Tone; lens: string }> = {
  ba: { icon: Briefcase, tone: 'blue', lens: 'Who is it for, why, and where does it stop?' },
  tester: { icon: FlaskConical, tone: 'green', lens: 'Which examples would a wrong product fail?' },
  technician: { icon: Server, tone: 'orange', lens: 'What does it take for granted?' },
  'blind-spot': { icon: ScanEye, tone: 'purple', lens: 'With fresh eyes: what does nothing touch?' },
};

export function SeatMark({ seat }: { seat: Seat }): ReactNode {
  const { icon: Icon, tone } = SEAT_LOOKS[seat];
  return (
    <span className={`seat-mark tone-${tone}`}>
      <Icon />
    </span>
  );
}
