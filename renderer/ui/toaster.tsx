import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from './button';
import { dismissToast, useToasts } from './toasts';

export function Toaster(): ReactNode {
  return (
    <div className="toasts" role="status" aria-live="polite">
      {useToasts().map((shown) => (
        <div key={shown.text} className={`toast tone-${shown.failed ? 'red' : 'accent'}`}>
          {shown.failed ? <CircleAlert /> : <Info />}
          <span className="grow verbatim">
            {shown.text}
            {shown.detail && <span className="toast-detail muted small">{shown.detail}</span>}
          </span>
          {shown.action && (
            <Button
              small
              className="toast-action"
              onClick={() => {
                dismissToast(shown);
                shown.action?.run();
              }}
            >
              {shown.action.label}
            </Button>
          )}
          <IconButton small icon={X} label="Dismiss message" onClick={() => dismissToast(shown)} />
        </div>
      ))}
    </div>
  );
}
