import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useRef, useState, type FormEvent, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** The buttons. One with `type="submit"` calls `onSubmit`, as Enter in a field does. */
  footer?: ReactNode;
  /** If it returns a promise, it is not called again until that has settled. */
  onSubmit?: () => unknown;
  onClose: () => void;
  children?: ReactNode;
}

// The first button would be the one that discards it.
function focusKeptText(event: Event): void {
  const dialog = event.target as HTMLElement;
  if (!dialog.querySelector('.kept-note')) return;
  event.preventDefault();
  (dialog.querySelector<HTMLElement>('textarea, input, [contenteditable=true]') ?? dialog).focus();
}

/** Open for as long as it is mounted. A click outside does not close it, so nothing typed is lost to a slip. */
export function Dialog({
  title,
  description,
  wide,
  footer,
  onSubmit,
  onClose,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const submitting = useRef(false);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (submitting.current) return;
    const work = onSubmit?.();
    if (!(work instanceof Promise)) return;
    submitting.current = true;
    void work.finally(() => (submitting.current = false));
  };
  const content = (
    <>
      <div className="dialog-body stack">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
    </>
  );
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content
            className={wide ? 'dialog wide' : 'dialog'}
            {...(!description && { 'aria-describedby': undefined })}
            onOpenAutoFocus={focusKeptText}
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div className="dialog-header stack tight">
              <Radix.Title>{title}</Radix.Title>
              {description && <Radix.Description className="muted">{description}</Radix.Description>}
            </div>
            {onSubmit ? <form onSubmit={submit}>{content}</form> : content}
            <IconButton className="dialog-close" icon={X} label="Close" onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
