import type { ReactNode } from 'react';
import { gherkinTokens, type Token } from './gherkin-tokens';

function spans(line: Token[]): ReactNode {
  return line.map(({ text, kind }, at) =>
    kind ? (
      <span key={at} className={`gherkin-${kind}`}>
        {text}
      </span>
    ) : (
      text
    ),
  );
}

const isRow = (line?: Token[]): boolean => line?.[1]?.kind === 'bar';

/** Highlighted Gherkin to read. Long steps wrap; a table keeps its columns and scrolls. */
export function GherkinText({ text, language = 'en' }: { text: string; language?: string }): ReactNode {
  const blocks: Token[][][] = [];
  for (const line of gherkinTokens(text, language)) {
    const last = blocks.at(-1);
    if (isRow(line) && isRow(last?.[0])) last?.push(line);
    else blocks.push([line]);
  }
  return (
    <pre className="gherkin">
      {blocks.map((lines, at) => (
        <span
          key={at}
          className={isRow(lines[0]) ? 'gherkin-rows' : 'gherkin-line'}
          tabIndex={isRow(lines[0]) ? 0 : undefined}
        >
          {spans(lines.flatMap((line) => [...line, { text: '\n' }]))}
        </span>
      ))}
    </pre>
  );
}
