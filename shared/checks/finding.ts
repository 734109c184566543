import type { Persona } from '../story/item';

export interface Finding {
  /** The id of the check, such as `weak-oracle`. */
  check: string;
  persona: Persona;
  /** Only an error keeps a story from being ready. */
  severity: 'error' | 'warning';
  message: string;
  fix: string;
  /** Stays the same while the cause does; a dismissal refers to it. Null when it cannot be dismissed. */
  key: string | null;
  story: string | null;
  /** The item that it is about. */
  item: string | null;
  file: string | null;
  /** In the file, or else in the item's or the draft's own text. */
  line: number | null;
}
