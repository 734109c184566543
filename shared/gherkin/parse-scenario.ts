import {
  AstBuilder,
  GherkinClassicTokenMatcher,
  GherkinInMarkdownTokenMatcher,
  Parser,
} from '@cucumber/gherkin';
import type { Background, GherkinDocument, Scenario } from '@cucumber/messages';
import { keywordOf, LANGUAGES } from './keywords';
import { indented, titleLine } from './print';

export interface SyntaxFault {
  line: number;
  message: string;
}

interface ParserError {
  message: string;
  location?: { line: number };
  errors?: ParserError[];
}

/** Reqnroll and SpecFlow add a region, as in de-DE, and read the keywords of the language before it. */
function withoutRegion(text: string): string {
  const header = /^[^\S\n]*#\s*language\s*:[^\S\n]*([a-z]+(?:-[a-z]+)+)(?=[^\S\n]*$)/im.exec(text);
  const [line = '', code = ''] = header ?? [];
  if (!header || /^\s*[^#\s]/m.test(text.slice(0, header.index))) return text;
  const parts = code.split('-');
  // Only a region or a script may go, or a misspelling such as “no-such” would be Norwegian.
  const isLocale = parts.slice(1).every((part) => /^(?:[A-Za-z]{2}|[A-Z][a-z]{3})$/.test(part));
  if (!isLocale) return text;
  const known = parts
    .map((_, at) => parts.slice(0, parts.length - at).join('-'))
    .find((each) => LANGUAGES.has(each));
  const end = header.index + line.length;
  return text.slice(0, end - code.length) + (known ?? code) + text.slice(end);
}

/** Parses a whole feature file. */
export function parseGherkin(
  text: string,
  language = 'en',
  syntax: 'plain' | 'markdown' = 'plain',
): { parsed?: GherkinDocument; faults: SyntaxFault[] } {
  let nextId = 0;
  try {
    const parser = new Parser(
      new AstBuilder(() => String(nextId++)),
      syntax === 'plain'
        ? new GherkinClassicTokenMatcher(language)
        : new GherkinInMarkdownTokenMatcher(language),
    );
    return { parsed: parser.parse(syntax === 'plain' ? withoutRegion(text) : text), faults: [] };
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

/** The first scenario or background in a text that has no Feature line. */
export interface ParsedBlock {
  scenario?: Scenario;
  background?: Background;
  /** Whether prose stands before it. */
  afterProse?: boolean;
  /** Where a second block or a rule starts. */
  nextLine?: number;
  faults: SyntaxFault[];
}

/** Lines count from the text's first, but those in the nodes are one higher: a Feature line is put in front. */
export function parseBlock(gherkin: string, language: string): ParsedBlock {
  if (!LANGUAGES.has(language))
    return { faults: [{ line: 1, message: `Gherkin has no language “${language}”.` }] };
  const { parsed, faults } = parseGherkin(`${titleLine(language, 'feature')}\n${gherkin}`, language);
  if (!parsed?.feature)
    return { faults: faults.map((fault) => ({ ...fault, line: Math.max(1, fault.line - 1) })) };
  const [first, second] = parsed.feature.children;
  const next = second?.scenario ?? second?.rule ?? second?.background;
  return {
    scenario: first?.scenario,
    background: first?.background,
    afterProse: parsed.feature.description.trim() !== '',
    nextLine: next && next.location.line - 1,
    faults,
  };
}

/** Parses a text that must be one scenario and nothing else. Lines count as in `parseBlock`. */
export function parseScenario(gherkin: string, language: string): Pick<ParsedBlock, 'scenario' | 'faults'> {
  const { scenario, afterProse, nextLine, faults } = parseBlock(gherkin, language);
  if (faults.length > 0) return { faults };
  if (!scenario || afterProse)
    return { faults: [{ line: 1, message: `Start with “${titleLine(language, 'scenario')}” and a name.` }] };
  if (nextLine)
    return {
      faults: [{ line: nextLine, message: 'One scenario at a time: give this one a card of its own.' }],
    };
  return { scenario, faults };
}

/** The keywords of a scenario, for a person to fill in. */
export function blankScenario(language: string): string {
  const steps = (['given', 'when', 'then'] as const).map((kind) => keywordOf(language, kind));
  return [`${titleLine(language, 'scenario')} `, ...indented(steps)].join('\n');
}

/** The name as written, also when the rest does not parse. */
export function scenarioName(gherkin: string): string {
  return /^[ \t]*[^@#\s][^:\n]*:(.*)$/m.exec(gherkin)?.[1]?.trim() || 'Unnamed scenario';
}
