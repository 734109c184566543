import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { describePlace, type FailureData } from '../../shared/contract/failure';
import type { Tone } from './badge';
import { messageOf } from './failure-words';

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  red: CircleAlert,
  orange: TriangleAlert,
  green: CircleCheck,
};

export function Notice(props: {
  tone?: Tone;
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const { tone = 'neutral', title, actions, children } = props;
  const Icon = ICONS[tone] ?? Info;
  return (
    <div className={`notice tone-${tone}`} role={tone === 'red' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

/** The cause, and then the place. Shows nothing when there is no failure. */
export function FailureNotice({
  failure,
  actions,
}: {
  failure?: FailureData | null;
  actions?: ReactNode;
}): ReactNode {
  if (!failure) return null;
  return (
    <Notice tone="red" actions={actions}>
      <span className="verbatim">{messageOf(failure)}</span>
      {failure.place && <div className="small verbatim">{describePlace(failure.place)}</div>}
    </Notice>
  );
}
