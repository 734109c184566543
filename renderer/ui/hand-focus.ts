/** Gives `target` the focus once a save is through, unless the user has left `from` for something else meanwhile. */
export function handFocus(from: Element | null, target: HTMLElement | null | undefined): void {
  const { activeElement, body } = document;
  if (activeElement === body || from?.contains(activeElement)) target?.focus({ preventScroll: true });
}
