import { Briefcase, FlaskConical, ScanEye, Server, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Seat } from '../../shared/story/personas';
import type { Tone } from '../ui/badge';

export const SEAT_LOOKS: Record<Seat, { icon: LucideIcon; tone: Tone }> = {
  ba: { icon: Briefcase, tone: 'blue' },
  tester: { icon: FlaskConical, tone: 'green' },
  technician: { icon: Server, tone: 'orange' },
  'blind-spot': { icon: ScanEye, tone: 'purple' },
};

export function SeatMark({ seat }: { seat: Seat }): ReactNode {
  const { icon: Icon, tone } = SEAT_LOOKS[seat];
  return (
    <span className={`seat-mark tone-${tone}`}>
      <Icon />
    </span>
  );
}
