import { GAP } from '../text/plain-text';

const COUNTER = new RegExp(
  String.raw`^${GAP}*(?:#(?:\d\d?\.)*(\d\d?)[:.]?|\[(\d\d?)\]|(?:\d\d?\.)*(\d\d?)${GAP}*(?: ?:| [–—-]))${GAP}*\s+(?=\S)|^(\d\d?)[、．：）]\s*(?=\D)`,
  'u',
);

function counterOf(line: string): { mark: string; style: string; count: number } | undefined {
  const [mark, ...numbers] = COUNTER.exec(line) ?? [];
  // “1 - 3 days” is a range.
  if (!mark || (/[–—-]/.test(mark) && /\d/.test(line.charAt(mark.length)))) return undefined;
  return { mark, style: mark.replace(/\d+/g, '0').trim(), count: Number(numbers.find(Boolean)) };
}

/** Numbers such as “1:” or “#2” that count a draft's lines. “18: the adult fare” counts nothing, and stays. */
export class Counters {
  private readonly styles = new Set<string>();

  constructor(lines: string[]) {
    const last = new Map<string, number>();
    for (const { style, count } of lines.flatMap((line) => counterOf(line) ?? [])) {
      // A list is still one after it has lost its first entry.
      if (count === 1 || (count <= 4 && last.get(style) === count - 1)) this.styles.add(style);
      last.set(style, count);
    }
  }

  /** The counter that `line` starts with, or else nothing. */
  opening(line: string): string {
    const counter = counterOf(line);
    return counter && this.styles.has(counter.style) ? counter.mark : '';
  }
}
