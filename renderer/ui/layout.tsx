import type { LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';

interface Titled {
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A whole screen beside the sidebar. Its body scrolls; put a `<div className="page">` in it. */
export function Screen({ title, actions, children }: Titled): ReactNode {
  return (
    <div className="screen">
      <header className="screen-header">
        <h1 className="grow">{title}</h1>
        {actions}
      </header>
      <div className="screen-body">{children}</div>
    </div>
  );
}

export function Section({ title, hint, actions, children }: Titled & { hint?: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="row wrap">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {hint && <p className="muted small">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Empty({ icon: Icon, title, actions, children }: Titled & { icon: LucideIcon }): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}
