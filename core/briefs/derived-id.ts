import { createHash } from 'node:crypto';

/** An id that every clone works out alike, so that two of them taking in one answer write the same lines. */
export function derivedId(...parts: (string | number)[]): string {
  return `b${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 9)}`;
}
