import { sha256 } from '../files/sha256';

/** An id that every clone works out alike, so that two of them taking in one answer write the same lines. */
export function derivedId(...parts: (string | number)[]): string {
  return `b${sha256(JSON.stringify(parts)).slice(0, 9)}`;
}
