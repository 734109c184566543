import type { ClausePart } from './story';

/** The parts of "As …, I want …, so that …". A part that the text lacks is null. */
export type Clause = Record<ClausePart, string | null>;

export function readClause(draft: string): Clause {
  const part = (pattern: RegExp): string | null => pattern.exec(draft)?.[1]?.trim() || null;
  return {
    actor: part(/\bas an? (.+?),?\s+I want/i),
    capability: part(/\bI want (.+?)(?:,?\s+so that|\.?$)/im),
    benefit: part(/\bso that (.+?)\.?$/im),
  };
}
