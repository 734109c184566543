import { isTyping } from './keyboard';

const CONTROL = 'button, a[href], summary, label.checkbox, [role=menuitem], [role=option], [role=tab]';
const MOVES = /^(Arrow|Page|Home$|End$|Tab$)/;

/** Spread on a control that people press in a run and that decides nothing, such as a pager's Next. */
export const REPEATS = { 'data-repeats': true };

function controlAt({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(CONTROL) : null;
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// `detail` counts quick clicks on one spot, so a click on another control, however soon, starts again at 1.
function ignoreSecondClicks(): void {
  let first: Element | null = null;
  const judge = (event: MouseEvent): void => {
    const control = controlAt(event);
    if (event.detail === 1) first = control;
    const repeats = control === first && control?.hasAttribute('data-repeats');
    if (event.detail > 1 && (first ?? control) && !repeats) swallow(event);
  };
  for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, judge, true);
}

function mayRepeat(event: KeyboardEvent, pressedIn: EventTarget | null): boolean {
  const { key, target, ctrlKey, metaKey } = event;
  if (MOVES.test(key)) return true;
  // Space scrolls the page.
  if (!isTyping(target)) return key === ' ' && !controlAt(event);
  if (target !== pressedIn || key === 'Escape') return false;
  // Enter sends what is in a plain field.
  return (
    key !== 'Enter' || (target instanceof HTMLElement && target.isContentEditable && !ctrlKey && !metaKey)
  );
}

function ignoreHeldKeys(): void {
  let pressedIn: EventTarget | null = null;
  const judge = (event: KeyboardEvent): void => {
    if (!event.repeat) pressedIn = event.target;
    else if (!mayRepeat(event, pressedIn)) swallow(event);
  };
  addEventListener('keydown', judge, true);
}

/** A double click or a held key acts once, and never on whatever has taken the control's place meanwhile. */
export function actOnce(): void {
  ignoreSecondClicks();
  ignoreHeldKeys();
}
