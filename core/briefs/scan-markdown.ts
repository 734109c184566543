import { Failure } from '../../shared/contract/failure';

export interface Line {
  number: number;
  text: string;
  /** Nothing in a code block counts as a heading or a tick. */
  code?: 'opens' | 'inside' | 'closes';
}

/** Numbers the lines, the first of which is line `from`, and marks the fenced code. */
export function scanLines(lines: string[], from: number, file: string): Line[] {
  let open: { fence: string; number: number } | undefined;
  const scanned = lines.map((text, at): Line => {
    const number = from + at;
    if (open) {
      const bare = text.trim();
      const closes = bare.startsWith(open.fence) && /^(`+|~+)$/.test(bare);
      if (closes) open = undefined;
      return { number, text, code: closes ? 'closes' : 'inside' };
    }
    const fence = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (fence) open = { fence, number };
    return { number, text, code: fence ? 'opens' : undefined };
  });
  if (open)
    throw new Failure('invalid-file', 'This code block is never closed.', { file, line: open.number });
  return scanned;
}

export function textOf(lines: Line[]): string {
  return lines
    .map(({ text, code }) => (code ? text : text.trimEnd()))
    .join('\n')
    .trim();
}
