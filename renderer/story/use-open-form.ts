import { useState } from 'react';
import { keptValue, useIsAnyKept } from '../client/kept';

export interface OpenForm {
  /** Where its typing is kept. */
  kept: string;
  /** How often it has been asked for, which gives it the focus each time. 0 if it opened by itself. */
  asked: number;
  onClose: () => void;
}

const startOf = (card: string): string => `card ${card} `;

/** Whether any form of a card, open or closed, holds typing that is not saved. */
export const useHasTyping = (card: string): boolean => useIsAnyKept(startOf(card));

/** Which of a card's forms is open. One with unsent typing is open when the card appears. */
export function useOpenForm<Name extends string>(
  card: string,
  names: readonly Name[],
): [open: Name | undefined, show: (name: Name) => void, form: OpenForm] {
  const keyOf = (name?: Name): string => `${startOf(card)}${name}`;
  const [{ name, asked }, setOpen] = useState(() => ({
    name: names.find((one) => keptValue(keyOf(one)) !== undefined),
    asked: 0,
  }));
  const show = (next?: Name): void => setOpen({ name: next, asked: asked + 1 });
  return [name, show, { kept: keyOf(name), asked, onClose: () => show() }];
}
