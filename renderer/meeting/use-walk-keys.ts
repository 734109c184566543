import { useEffect, type RefObject } from 'react';
import { isBareKey, isTyping } from '../ui/keyboard';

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
      const key = event.key.toUpperCase();
      if (!isBareKey(event) || !/^[JKPCDARE1-9]$/.test(key)) return;
      const card = document.activeElement?.closest('.card') ?? leadingCard(step.current);
      const control = (OWN.test(key) ? document : card)?.querySelector<HTMLElement>(
        `[aria-keyshortcuts="${key}"]`,
      );
      // Also where this card has no such button, or the next key would be taken for stray typing.
      event.preventDefault();
      if (control && isTyping(control)) control.focus();
      else control?.click();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [step]);
}
