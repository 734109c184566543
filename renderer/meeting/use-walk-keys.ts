import { useEffect, type RefObject } from 'react';
import { isTyping, shortcutOf } from '../ui/keyboard';
import { undoIfStray } from '../ui/stray-keys';

/** The keys that belong to the view, not to a card. */
const OWN = /^[JKPCD]$/;

/** The card that the keys act on until another gets the focus. */
export function leadingCard(step: Element | null): HTMLElement | undefined {
  const find = (selector: string): HTMLElement | undefined =>
    step?.querySelector<HTMLElement>(selector) ?? undefined;
  return find('.card[data-undecided]') ?? find('.card');
}

/** A key presses the button with that shortcut, as on the example map. */
export function useWalkKeys(step: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = shortcutOf(event);
      if (!/^[JKPCDARE1-9]$/.test(key)) return;
      const card = document.activeElement?.closest('.card') ?? leadingCard(step.current);
      const control = (OWN.test(key) ? document : card)?.querySelector<HTMLElement>(
        `[aria-keyshortcuts="${key}"]`,
      );
      // Also where this card has no such button, or the next key would be taken for stray typing.
      event.preventDefault();
      const chosen = control?.closest('[role=radiogroup]')?.querySelector<HTMLElement>(':checked');
      if (chosen) undoIfStray(() => chosen.click());
      if (control && isTyping(control)) control.focus();
      else control?.click();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [step]);
}
