import type { ComponentProps } from 'react';
import { keptValue, useKept, useWasKept } from './kept';

type InPlace = Pick<ComponentProps<'input'>, 'autoFocus' | 'onBlur' | 'onKeyDown'> & {
  value: string;
  onChange: (text: string) => void;
};

/**
 * The props of a field with no buttons: leaving it or Enter saves, and Escape is its Cancel.
 * `save` gives false when it failed, and the text is then kept.
 */
export function useInPlace(key: string, saved: string, save: (text: string) => Promise<boolean>): InPlace {
  const [value, onChange, discard] = useKept(key, saved);
  const leave = async (): Promise<void> => {
    const isSaved = value.trim() === saved || (await save(value.trim()));
    if (isSaved && keptValue(key) === value) discard();
  };
  return {
    value,
    onChange,
    // Unsaved text comes back still being edited, or it would pass for what is saved.
    autoFocus: useWasKept(key),
    onBlur: () => void leave(),
    onKeyDown({ key: pressed, currentTarget, nativeEvent }) {
      if (nativeEvent.isComposing) return;
      if (pressed === 'Escape') discard();
      if (pressed === 'Enter') currentTarget.blur();
    },
  };
}
