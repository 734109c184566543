import { dialects } from '@cucumber/gherkin';
import { earsSentences } from '../backlog/ears';
import { findClause } from '../story/read-clause';
import { keywordsOf, languagesOf } from './keywords';
import { passagesOf, type Passage } from './passages';
import { readScenarios, type StatedScenario } from './read-scenarios';
import { readStatements, type StatementKind } from './read-statements';

interface Span {
  start: number;
  end: number;
  /** The draft's own characters. */
  quote: string;
}

/** What a draft says in so many words. */
export interface Reading {
  /** The language of its Gherkin keywords, or else of its value clause. */
  language: string;
  /** Whether rules that know only English apply. */
  english: boolean;
  scenarios: (StatedScenario & Span)[];
  statements: (Span & { kind: StatementKind; text: string })[];
  /** The draft with blanks for what became a scenario, so that no Examples table is read twice. */
  remainder: string;
}

export function overlap(one: Omit<Span, 'quote'>, other: Omit<Span, 'quote'>): boolean {
  return one.start < other.end && other.start < one.end;
}

function blanked(draft: string, passages: Passage[]): string {
  let [text, at] = ['', 0];
  for (const { start, end } of passages) {
    text += draft.slice(at, start) + draft.slice(start, end).replace(/./g, ' ');
    at = end;
  }
  return text + draft.slice(at);
}

/** `usual` is the language to try first. */
export function readDraft(draft: string, usual: string): Reading {
  const clause = findClause(draft);
  // Without an actor, "I want" may be a step's own words.
  const passages = passagesOf(draft).filter(
    (passage) =>
      !clause ||
      !overlap(passage, clause) ||
      /^(?:given|when)\b.*\bthen\b|^(?:given|then|and|scenario)\b/i.test(passage.text),
  );
  const declared = /^\s*#\s*language\s*:\s*([\w-]+)/m.exec(draft)?.[1];
  const likely = [declared, clause?.language, usual, 'en', ...languagesOf(passages.map(({ text }) => text))];
  const readings = [...new Set(likely)].flatMap((language) =>
    language && Object.hasOwn(dialects, language)
      ? { language, read: readScenarios(draft, passages, keywordsOf(language)) }
      : [],
  );
  const steps = ({ read }: (typeof readings)[number]): number =>
    read.scenarios.reduce((sum, scenario) => sum + scenario.steps.length, 0);
  const { language, read } = readings.reduce((best, next) => (steps(next) > steps(best) ? next : best));

  const spanOf = (some: Passage[]): Span => {
    const [start, end] = [some[0]?.start ?? 0, some.at(-1)?.end ?? 0];
    return { start, end, quote: draft.slice(start, end).trim() };
  };
  const statements = readStatements(passages, read.used, keywordsOf(language), clause !== undefined).map(
    ({ passages: some, ...statement }) => ({ ...statement, ...spanOf(some) }),
  );
  // "WHEN … THEN the system SHALL …" is a scenario and a claim at once.
  const taken = new Set(statements.map(({ text }) => text));
  const ears = earsSentences(draft)
    .filter(({ text }) => !taken.has(text))
    .map(({ text, quote }) => ({
      kind: 'claims' as const,
      text,
      quote,
      start: draft.indexOf(quote),
      end: draft.indexOf(quote) + quote.length,
    }))
    .filter((sentence) => !statements.some((statement) => overlap(statement, sentence)))
    .filter(
      (sentence) =>
        !read.scenarios.some(
          (scenario) => scenario.steps[0]?.phase === 'given' && overlap(spanOf(scenario.passages), sentence),
        ),
    );
  return {
    language,
    english: language === 'en' && (clause?.language ?? 'en') === 'en',
    scenarios: read.scenarios.map((scenario) => ({ ...scenario, ...spanOf(scenario.passages) })),
    statements: [...statements, ...ears].sort((a, b) => a.start - b.start),
    remainder: blanked(
      draft,
      passages.filter((passage) => read.used.has(passage)),
    ),
  };
}
