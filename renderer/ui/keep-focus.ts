import { isCovered } from './keyboard';

const CARD = 'article[tabindex]';

/** `one` and what follows it, then what comes before. */
function nearest(all: Iterable<Element> = [], one: Element | null): Element[] {
  const list = [...all];
  const at = list.findIndex((other) => other === one);
  return [...list.slice(at), ...list.slice(0, at).reverse()];
}

/** Where the focus may go if `element` does, the nearest first: its card or row, its section, and their neighbours. */
function heirsOf(element: Element): Element[] {
  const card = element.closest(CARD);
  const unit = card ?? element.closest('li');
  const section = element.closest('main section');
  return [
    ...nearest(card ? document.querySelectorAll(CARD) : unit?.parentElement?.children, unit),
    ...nearest(section?.parentElement?.querySelectorAll(':scope > section'), section),
  ];
}

/** A button is disabled while it works, and the browser then drops the focus. It gets it back afterwards. */
function returnToBusyControl(): void {
  let last: EventTarget | null = null;
  const isAdrift = (element: EventTarget | null): boolean =>
    element instanceof Element && element.matches('body, [role=dialog]');
  addEventListener('focusin', ({ target }) => {
    if (!isAdrift(target)) last = target;
  });
  addEventListener('pointerdown', ({ target }) => {
    if (!(last instanceof Node && last.contains(target as Node))) last = null;
  });
  new MutationObserver((changes) => {
    const control = last;
    if (!(control instanceof HTMLElement) || !isAdrift(document.activeElement)) return;
    if (changes.some(({ target }) => target.contains(control))) control.focus({ preventScroll: true });
  }).observe(document.body, { attributeFilter: ['disabled'], subtree: true });
}

/** When what has the focus is removed, its neighbour gets it, so that the keyboard carries on from there. */
export function keepFocus(): void {
  returnToBusyControl();
  let last: { element: Element; heirs: Element[] } | undefined;
  const isLost = (): boolean =>
    last?.element.isConnected === false && document.activeElement === document.body;
  const passOn = (): void => {
    if (!isLost() || isCovered()) return;
    const heir = last?.heirs.find(({ isConnected }) => isConnected);
    last = undefined;
    if (!(heir instanceof HTMLElement)) return;
    if (!heir.hasAttribute('tabindex')) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
  // A menu or a dialog gives the focus back to where it was, so that place is still the one to watch.
  const isOnPage = (target: EventTarget | null): target is Element =>
    target instanceof Element && !target.closest('[role=dialog], [role=menu], .overlay');
  addEventListener('focusin', ({ target }) => {
    if (isOnPage(target)) last = { element: target, heirs: heirsOf(target) };
  });
  addEventListener('pointerdown', ({ target }) => {
    // Not every browser gives the focus to a button that is clicked.
    if (isOnPage(target)) last = { element: target, heirs: heirsOf(target) };
  });
  // It waits a moment, for a screen that has a better place in mind.
  new MutationObserver(() => isLost() && setTimeout(passOn)).observe(document.body, {
    childList: true,
    subtree: true,
  });
}
