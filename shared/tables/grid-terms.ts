import { listInWords } from './describe-atoms';

export function columnsInWords(numbers: number[]): string {
  const named = numbers.length > 8 ? [...numbers.slice(0, 6), `${numbers.length - 6} more`] : numbers;
  return `${numbers.length === 1 ? 'Column' : 'Columns'} ${listInWords(named.map(String), 'and')}`;
}

/** A file has rules; in a story they stand as columns. */
export const inGridTerms = (message: string): string =>
  message.replace(/^Rule(?= \d)/, 'Column').replace(/(?<=apply: )rule/, 'column');
