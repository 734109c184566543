import { useState } from 'react';
import { keptValue } from '../client/kept';

export interface OpenForm {
  /** Where its typing is kept. */
  kept: string;
  /** It opened by itself, and so must not take the focus. */
  restored: boolean;
  onClose: () => void;
}

/** Which of a card's forms is open. One with unsent typing is open when the card appears. */
export function useOpenForm<Name extends string>(
  card: string,
  names: readonly Name[],
): [open: Name | undefined, show: (name: Name) => void, form: OpenForm] {
  const keyOf = (name?: Name): string => `card ${card} ${name}`;
  const [{ name, restored }, setOpen] = useState(() => ({
    name: names.find((one) => keptValue(keyOf(one)) !== undefined),
    restored: true,
  }));
  const show = (next?: Name): void => setOpen({ name: next, restored: false });
  return [name, show, { kept: keyOf(name), restored, onClose: () => show() }];
}
