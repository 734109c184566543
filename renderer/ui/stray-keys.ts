import { swallow } from './act-once';
import { isBareKey, isCovered, isTyping, shortcutOf } from './keyboard';
import { toast } from './toasts';

// Nobody reads the next card in this time.
const READING_MS = 300;
// The longest pause within a slowly typed word.
const TYPING_MS = 600;
const ACTS_ON_A_CARD = /^[ars1-9]$/i;
const OPENS_A_FIELD = /^[ecp]$/i;

let undoOfKey: (() => void) | undefined;

/** For a key that changes something other than the story, in case it turns out to have started a sentence. */
export function undoIfStray(undo: () => void): void {
  undoOfKey ??= undo;
}

/** Letters go on in a card's half-written words, apart from those that open them or leave the card. */
function resumeTyping(event: KeyboardEvent): void {
  const { key, target } = event;
  if (!isBareKey(event) || !/^.$/u.test(key) || !(target instanceof HTMLElement)) return;
  if (/^[EJK]$/.test(shortcutOf(event))) return;
  if (key === ' ' && target.tabIndex >= 0) return;
  const field = (target.closest('.card') ?? document.querySelector('.walk-step'))?.querySelector('textarea');
  if (!field?.value) return;
  event.stopImmediatePropagation();
  field.focus();
}

// The second tap is ignored even where the first has put the cursor into a field.
function ignoreSecondTaps(): void {
  let first: KeyboardEvent | undefined;
  const judge = (event: KeyboardEvent): void => {
    const isSecond = first?.key === event.key && event.timeStamp - first.timeStamp < READING_MS;
    if (isSecond && first?.defaultPrevented) return swallow(event);
    first = [ACTS_ON_A_CARD, OPENS_A_FIELD].some((keys) => keys.test(shortcutOf(event))) ? event : undefined;
  };
  addEventListener('keydown', judge, true);
  addEventListener('pointerdown', () => (first = undefined), true);
}

/** Nobody opens a field and writes in it at once: the key that opened it was the first letter of a word. */
function isWordStart(first: KeyboardEvent, next: KeyboardEvent): boolean {
  const isSmallLetter = /^\p{Ll}$/u.test(next.key) && !(next.ctrlKey || next.metaKey || next.altKey);
  const hasOpened = first.defaultPrevented && OPENS_A_FIELD.test(first.key);
  return hasOpened && isSmallLetter && next.timeStamp - first.timeStamp < READING_MS;
}

function closeField(): void {
  if (!isTyping() && !isCovered()) return;
  const escape = new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, cancelable: true });
  document.activeElement?.dispatchEvent(escape);
  toast(
    'Those keys were taken for a sentence, and ignored. After a shortcut, pause or start with a capital.',
  );
}

/** A letter that is no shortcut, or one hard on the heels of a decision, shows somebody typing with no field in focus. */
function ignoreStrayTyping(takeBackSince: (moment: number) => void): void {
  let run: { first: KeyboardEvent; since: number; strays: number } | undefined;
  let last: { event: KeyboardEvent; isStray: boolean } | undefined;
  const goesOn = ({ key, timeStamp }: KeyboardEvent): boolean => {
    if (!last) return false;
    const pause = timeStamp - last.event.timeStamp;
    if (last.isStray || !last.event.defaultPrevented) return pause < TYPING_MS;
    // The same letter again is the next decision, whereas the same digit may be part of a figure.
    const limit = key === last.event.key && !/^\d$/.test(key) ? READING_MS : TYPING_MS;
    return ACTS_ON_A_CARD.test(last.event.key) && pause < limit && !/^[jk]$/i.test(key);
  };
  const judge = (event: KeyboardEvent): void => {
    if (event.key === 'Shift') return;
    if (last && !last.isStray && isWordStart(last.event, event)) {
      closeField();
      last = { event, isStray: true };
      return swallow(event);
    }
    const isStray = goesOn(event);
    const isLetter = isBareKey(event) && (/^\S$/u.test(event.key) || (isStray && event.key === ' '));
    if (!last || event.timeStamp - last.event.timeStamp >= TYPING_MS) undoOfKey = undefined;
    last = isLetter ? { event, isStray } : undefined;
    if (!isStray) run = { first: event, since: performance.now(), strays: 0 };
    if (!isLetter || !isStray) return;
    swallow(event);
    // One more key may be haste. Two make a word, whose first letter was no shortcut either.
    if (!run || ++run.strays !== 2) return;
    if (run.first.defaultPrevented) takeBackSince(run.since);
    undoOfKey?.();
  };
  addEventListener('keydown', judge, true);
  addEventListener('pointerdown', () => (last = undefined), true);
}

/** Keys that were meant as words, or pressed twice by mistake, decide nothing. */
export function ignoreStrayKeys(takeBackSince: (moment: number) => void): void {
  addEventListener('keydown', resumeTyping, true);
  ignoreSecondTaps();
  ignoreStrayTyping(takeBackSince);
}
