import { readBoolean, unitName, Unreadable, readNumber } from '../tables/literals';
import { outcomeKey, outcomeText } from '../tables/outcomes';

/** What a column gives for one outcome. */
export interface OutcomeValue {
  text: string;
  key: string;
  unit?: string;
}

function numberIn(text: string): ReturnType<typeof readNumber> {
  try {
    return readNumber(text);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** Stories are written apart, so Yes is true, and £5 is £5.00. An empty cell beside a filled one means “nothing”. */
export function outcomeValue(cell: string | undefined): OutcomeValue {
  const text = outcomeText(cell) || 'nothing';
  const number = numberIn(text);
  if (number) return { text, key: String(number.value), unit: number.unit && unitName(number.unit) };
  // A single letter is as likely a grade or a class.
  const truth = /^[tfj]$/i.test(text) ? undefined : readBoolean(text);
  return { text, key: truth === undefined ? outcomeKey(text) : String(truth) };
}

/** A bare number takes the other's unit. */
export function agree(a: OutcomeValue, b: OutcomeValue): boolean {
  return a.key === b.key && (a.unit === b.unit || a.unit === undefined || b.unit === undefined);
}
