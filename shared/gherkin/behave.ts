import { keywordsFor, lineStartOf, STEP_KINDS, isStepKind } from './keywords';
import { parseGherkin, type SyntaxFault } from './parse-scenario';

const QUOTES = "'''";
const OPENING = 'This is behave’s own syntax, which other Gherkin tools do not read.';

export const isAboutBehave = (message: string): boolean => message.startsWith(OPENING);

export interface BehaveSyntax {
  /** One message for the whole file, at the first such line. */
  fault: SyntaxFault;
  /** The same lines in standard Gherkin. */
  standard: string;
}

/** Python's behave also takes `'''` around a doc string, and a step's keyword in any case. */
export function behaveSyntax(text: string): BehaveSyntax | undefined {
  const language = /^\s*#\s*language\s*:\s*(\S+)/m.exec(text)?.[1] ?? 'en';
  const keywords = keywordsFor(language, ...STEP_KINDS);
  const [quoted, cased]: [number[], number[]] = [[], []];
  let fence: string | undefined;
  let hasSteps = false;
  const lines = text.split('\n').map((line, at) => {
    const start = line.trimStart();
    const respelt = (words: string): string =>
      line.slice(0, -start.length) + words + start.slice(words.length);
    const mark = hasSteps ? /^(?:'{3}|"{3}|`{3})/.exec(start)?.[0] : undefined;
    if (mark && (fence ?? mark) === mark) {
      if (mark === QUOTES && !fence) quoted.push(at + 1);
      fence = fence ? undefined : mark;
      return mark === QUOTES ? respelt('"'.repeat(3)) : line;
    }
    if (fence) return fence === QUOTES ? line.replace(/"{3}/g, '\\"\\"\\"') : line;
    const kind = lineStartOf(start, language)?.kind;
    if (kind && !isStepKind(kind)) hasSteps = kind === 'background' || kind.startsWith('scenario');
    const keyword =
      hasSteps && !kind && keywords.find((word) => start.toLowerCase().startsWith(word.toLowerCase()));
    if (keyword) cased.push(at + 1);
    return keyword ? respelt(keyword) : line;
  });
  const standard = lines.join('\n');
  if (quoted.length + cased.length === 0 || !parseGherkin(standard).parsed) return undefined;
  const where = (found: number[]): string =>
    `line ${found[0]}${found.length > 1 ? ` and ${found.length - 1} more` : ''}`;
  const changes = [
    ...(cased[0]
      ? [`each step’s keyword with one capital, as in “${keywords[0]?.trim()}” (${where(cased)})`]
      : []),
    ...(quoted[0] ? [`${'"'.repeat(3)} in place of ${QUOTES} (${where(quoted)})`] : []),
  ];
  const message = `${OPENING} Write ${changes.join(', and ')}. behave runs that just the same.`;
  return { fault: { line: Math.min(cased[0] ?? Infinity, quoted[0] ?? Infinity), message }, standard };
}
