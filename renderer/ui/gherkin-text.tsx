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
export function GherkinText(props: {
  text: string;
  language?: string;
  /** The lines, from 0, to mark as new steps. */
  newSteps?: number[];
}): ReactNode {
  const { text, language = 'en', newSteps = [] } = props;
  const tokens = gherkinTokens(text, language);
  const isNew = (line?: Token[]): boolean => newSteps.some((at) => tokens[at] === line);
  const blocks: Token[][][] = [];
  for (const line of tokens) {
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
          data-mark={isNew(lines[0]) ? 'new step' : undefined}
          tabIndex={isRow(lines[0]) ? 0 : undefined}
        >
          {spans(lines.flatMap((line) => (isNew(line) ? line : [...line, { text: '\n' }])))}
        </span>
      ))}
    </pre>
  );
}
