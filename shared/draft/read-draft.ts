import { keywordsOf, LANGUAGES, languagesOf } from '../gherkin/keywords';
import { findClause } from '../story/read-clause';
import { passagesOf, type Passage } from './passages';
import { placesOf, type Place } from './places';
import { withEars } from './read-ears';
import { readScenarios, type StatedScenario } from './read-scenarios';
import { readStatements, type StatedText } from './read-statements';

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
  statements: (StatedText & Span)[];
  /** Every passage, in order. */
  places: Map<Passage, Place>;
  /** The passages that became scenarios, or stand around them as Gherkin. */
  gherkin: Set<Passage>;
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

function readAfresh(draft: string, usual: string): Reading {
  const clause = findClause(draft);
  const all = passagesOf(draft, clause?.end);
  // Without an actor, "I want" may be a step's own words.
  const inClause = new Set(
    all.filter(
      (passage) =>
        clause &&
        overlap(passage, clause) &&
        !/^(?:given|when)\b.*\bthen\b|^(?:given|then|and|scenario)\b/i.test(passage.text),
    ),
  );
  const passages = all.filter((passage) => !inClause.has(passage));
  const declared = /^\s*#\s*language\s*:\s*([\w-]+)/m.exec(draft)?.[1];
  const likely = [declared, clause?.language, usual, 'en', ...languagesOf(passages.map(({ text }) => text))];
  const readings = [...new Set(likely)].flatMap((language) =>
    language && LANGUAGES.has(language)
      ? { language, read: readScenarios(draft, passages, keywordsOf(language)) }
      : [],
  );
  const steps = ({ read }: (typeof readings)[number]): number =>
    read.scenarios.reduce((sum, scenario) => sum + scenario.steps.length, 0);
  const { language, read: whole } = readings.reduce((best, next) =>
    steps(next) > steps(best) ? next : best,
  );

  const spanOf = (some: Passage[]): Span => {
    const [start, end] = [some[0]?.start ?? 0, some.at(-1)?.end ?? 0];
    return { start, end, quote: draft.slice(start, end).trim() };
  };
  const inOrder = <T extends { passages: Passage[] }>(some: T[]): (T & Span)[] =>
    some.map((one) => ({ ...one, ...spanOf(one.passages) })).sort((a, b) => a.start - b.start);
  const places = placesOf(all, keywordsOf(language), inClause, whole.used);
  // Neither the builder's plan nor what the product is to stop doing is an example, or the background of one.
  const isWanted = (one: Passage): boolean => !['work', 'unwanted'].includes(places.get(one)?.section ?? '');
  const read = [...whole.used].every(isWanted)
    ? whole
    : readScenarios(draft, passages.filter(isWanted), keywordsOf(language));
  const found = readStatements(passages, read.used, places, clause !== undefined);
  const stated = withEars(draft, found, read.scenarios, places);
  return {
    language,
    english: language === 'en' && (clause?.language ?? 'en') === 'en',
    scenarios: inOrder(stated.scenarios),
    statements: inOrder(stated.statements),
    places,
    gherkin: read.used,
    remainder: blanked(
      draft,
      passages.filter((passage) => read.used.has(passage)),
    ),
  };
}

let last: { draft: string; usual: string; reading: Reading } | undefined;

/** `usual` is the language to try first. The result is shared between callers: do not change it. */
export function readDraft(draft: string, usual: string): Reading {
  if (last?.draft !== draft || last.usual !== usual)
    last = { draft, usual, reading: readAfresh(draft, usual) };
  return last.reading;
}
