import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { GherkinDocument, Scenario } from '@cucumber/messages';

export interface SyntaxFault {
  line: number;
  message: string;
}

interface ParserError {
  message: string;
  location?: { line: number };
  errors?: ParserError[];
}

/** Parses a whole feature file. */
export function parseGherkin(
  text: string,
  language = 'en',
): { parsed?: GherkinDocument; faults: SyntaxFault[] } {
  let nextId = 0;
  try {
    const parser = new Parser(
      new AstBuilder(() => String(nextId++)),
      new GherkinClassicTokenMatcher(language),
    );
    return { parsed: parser.parse(text), faults: [] };
  } catch (thrown) {
    const error = thrown as ParserError;
    const faults = (error.errors?.length ? error.errors : [error]).map(({ message, location }) => ({
      line: location?.line ?? 1,
      message: plainly(message.replace(/^\(-?\d+:-?\d+\):\s*/, '')),
    }));
    return { faults };
  }
}

// The parser lists the tokens that it expected by their internal names.
function plainly(message: string): string {
  if (message.startsWith('unexpected end of file')) {
    return message.includes('#DocStringSeparator, #Other')
      ? 'A doc string is never closed.'
      : 'The text ends where a scenario should follow.';
  }
  const found = /^expected: .*, got '(.*)'$/s.exec(message)?.[1];
  return found === undefined
    ? message
    : `“${found}” is not a step, a table row or a keyword that can stand here.`;
}

/**
 * Parses the text of one scenario. Lines in `faults` count from the text's first line;
 * those in `scenario` are one higher, because a Feature line is put in front.
 */
export function parseScenario(
  gherkin: string,
  language: string,
): { scenario?: Scenario; faults: SyntaxFault[] } {
  const keyword = dialects[language]?.feature[0];
  if (!keyword) return { faults: [{ line: 1, message: `Gherkin has no language “${language}”.` }] };
  const { parsed, faults } = parseGherkin(`${keyword}: story\n${gherkin}`, language);
  if (!parsed?.feature)
    return { faults: faults.map((fault) => ({ ...fault, line: Math.max(1, fault.line - 1) })) };

  const [first, second] = parsed.feature.children;
  if (!first?.scenario || parsed.feature.description.trim()) {
    return { faults: [{ line: 1, message: `Start with “${scenarioKeyword(language)}:” and a name.` }] };
  }
  if (second) {
    const line = ((second.scenario ?? second.rule ?? second.background)?.location.line ?? 2) - 1;
    return { faults: [{ line, message: 'One scenario at a time: give this one a card of its own.' }] };
  }
  return { scenario: first.scenario, faults: [] };
}

export function scenarioKeyword(language: string): string {
  return dialects[language]?.scenario.at(-1) ?? 'Scenario';
}

/** The keywords of a scenario, for a person to fill in. */
export function blankScenario(language: string): string {
  const steps = (['given', 'when', 'then'] as const).map(
    (kind) => `  ${dialects[language]?.[kind][1] ?? '* '}`,
  );
  return [`${scenarioKeyword(language)}: `, ...steps].join('\n');
}

/** The name as written, also when the rest does not parse. */
export function scenarioName(gherkin: string): string {
  return /^[ \t]*[^@#\s][^:\n]*:(.*)$/m.exec(gherkin)?.[1]?.trim() || 'Unnamed scenario';
}
