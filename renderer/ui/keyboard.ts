export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export function isTyping(element: EventTarget | null = document.activeElement): boolean {
  return (
    element instanceof HTMLElement &&
    (element.isContentEditable || element.matches('textarea, input:not([type=checkbox], [type=radio])'))
  );
}

export function isCovered(): boolean {
  return document.querySelector('[role=dialog], [role=menu]') !== null;
}

/** A bare key is a shortcut only when nothing else could want it. */
export function isBareKey(event: KeyboardEvent): boolean {
  const claimed = event.target instanceof Element && event.target.closest('select, [role=grid]');
  return !(
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    isTyping(event.target) ||
    claimed ||
    isCovered()
  );
}

/** The shortcut that a key may be, written as it is shown. A letter that is typed as a capital starts a sentence. */
export function shortcutOf(event: KeyboardEvent): string {
  const isCapital = /^\p{Lu}$/u.test(event.key) && !event.getModifierState('CapsLock');
  return isBareKey(event) && !isCapital ? event.key.toUpperCase() : '';
}
