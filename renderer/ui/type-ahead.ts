import { isTyping } from './keyboard';

/**
 * Catches what is typed while a field is on its way, and puts it into the next field that gets the focus.
 * Returns the way to call it off.
 */
export function typeAhead(): () => void {
  const before = document.activeElement;
  // A real field, so that accents, input methods, Backspace and paste all work.
  const catcher = Object.assign(document.createElement('textarea'), {
    className: 'visually-hidden type-ahead',
    ariaLabel: 'Opening…',
  });
  document.body.append(catcher);
  catcher.focus({ preventScroll: true });
  const handOver = ({ target }: FocusEvent): void => {
    if (target === catcher) return;
    removeEventListener('focusin', handOver);
    catcher.remove();
    const text = catcher.value.trimStart();
    if (text && isTyping(target)) queueMicrotask(() => document.execCommand('insertText', false, text));
  };
  addEventListener('focusin', handOver);
  return () => {
    removeEventListener('focusin', handOver);
    if (document.activeElement === catcher && before instanceof HTMLElement) before.focus();
    catcher.remove();
  };
}
