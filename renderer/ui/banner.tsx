import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './badge';
import './banner.css';

interface BannerProps {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Where things stand, and the next step. */
export function Banner({ tone, icon: Icon, title, actions, children }: BannerProps): ReactNode {
  return (
    <div className={`panel banner tone-${tone}`}>
      <Icon />
      <div className="grow" role="status">
        <h2>{title}</h2>
        <p className="muted">{children}</p>
      </div>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}
