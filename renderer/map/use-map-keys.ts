import { useEffect, type RefObject } from 'react';
import { shortcutOf } from '../ui/keyboard';

export function showCard(card: HTMLElement | null | undefined): void {
  card?.closest('details')?.setAttribute('open', '');
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: 'nearest' });
}

/** The next card that waits for a person, going round; when none waits, simply the next card. */
function neighbour(
  map: HTMLElement,
  from: Element | null | undefined,
  step: 1 | -1,
  decided: string[] = [],
): HTMLElement | undefined {
  const cards = [...map.querySelectorAll<HTMLElement>('.card')];
  if (step < 0) cards.reverse();
  const at = cards.findIndex((card) => card === from);
  const others = [...cards.slice(at + 1), ...cards.slice(0, Math.max(at, 0))].filter(
    ({ dataset }) => !decided.includes(dataset.item ?? ''),
  );
  return others.find((card) => 'undecided' in card.dataset) ?? others[0];
}

/** J and K move between cards. Any other key presses the focused card's button with that shortcut. */
export function useMapKeys(map: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = shortcutOf(event);
      if (!map.current || !/^[JKAREMS1-9]$/.test(key)) return;
      event.preventDefault();
      const card = document.activeElement?.closest('.card');
      if (key === 'J' || key === 'K') return showCard(neighbour(map.current, card, key === 'J' ? 1 : -1));
      const button = card?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`);
      if (!button) return;
      button.click();
      const next = 'EMS'.includes(key)
        ? undefined
        : neighbour(map.current, card, 1, button.dataset.along?.split(' '));
      if (next && 'undecided' in next.dataset) showCard(next);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [map]);
}
