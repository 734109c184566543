import { dialects } from '@cucumber/gherkin';
import type { Phase } from './phases';

export type StepKind = Phase | 'and' | 'but';
export type BlockKind = 'feature' | 'rule' | 'background' | 'scenario' | 'scenarioOutline' | 'examples';

export type KeywordKind = StepKind | BlockKind;

export const STEP_KINDS: StepKind[] = ['given', 'when', 'then', 'and', 'but'];
const BLOCK_KINDS: BlockKind[] = ['scenarioOutline', 'examples', 'scenario', 'background', 'rule', 'feature'];

/** Every language that Gherkin has: its code, and its name in English. */
export const LANGUAGES = new Map(Object.entries(dialects).map(([code, { name }]) => [code, name]));

/** Every keyword that the parser accepts for these kinds, `*` among them. A step's ends with its space. */
export function spellingsOf(language: string, ...kinds: KeywordKind[]): string[] {
  const dialect = dialects[LANGUAGES.has(language) ? language : 'en'];
  return kinds.flatMap((kind) => dialect?.[kind] ?? []);
}

/** The keywords that are words. */
export function keywordsFor(language: string, ...kinds: KeywordKind[]): string[] {
  return spellingsOf(language, ...kinds).filter((keyword) => keyword !== '* ');
}

/** The one keyword of a kind that the app writes. */
export function keywordOf(language: string, kind: KeywordKind): string {
  const keywords = keywordsFor(language, kind);
  // The lists have "Example" before "Scenario", the English "Rule" before a language's own, and "Et que" before "Et".
  const usual = kind === 'scenario' ? keywords.at(-1) : keywords.find((word) => !/^Rule$| qu/.test(word));
  return usual ?? keywords[0] ?? '';
}

export function isStepKind(kind: KeywordKind): kind is StepKind {
  return STEP_KINDS.some((step) => step === kind);
}

/** A keyword as it opens a line: a heading's has its colon. */
export function asLineStart(kind: KeywordKind, keyword: string): string {
  return isStepKind(kind) ? keyword : `${keyword}:`;
}

/** The longest keyword that opens a trimmed line, spelled exactly as the parser wants it. */
export function lineStartOf(
  line: string,
  language: string,
): { kind: KeywordKind; start: string } | undefined {
  return [...STEP_KINDS, ...BLOCK_KINDS]
    .flatMap((kind) => spellingsOf(language, kind).map((word) => ({ kind, start: asLineStart(kind, word) })))
    .filter(({ start }) => line.startsWith(start))
    .sort((a, b) => b.start.length - a.start.length)[0];
}

/** One language's Gherkin keywords, as people write them in prose: in any case, perhaps with a colon. */
export interface Keywords {
  language: string;
  /** The keyword that the text starts with, spelled as Gherkin wants it, and the text after it. */
  step(text: string): { kind: StepKind; keyword: string; rest: string } | undefined;
  block(text: string): { kind: BlockKind; rest: string } | undefined;
  /** Finds the keywords of a kind inside a sentence. */
  inside: Record<StepKind, RegExp>;
}

function patternOf(keywords: string[]): string {
  return [...keywords]
    .sort((a, b) => b.length - a.length)
    .map((keyword) =>
      keyword
        .replace(/[.*+?()[\]]/g, '\\$&')
        .replaceAll("'", "['’]")
        .replace(/ $/, '(?=[\\s:,]|$)'),
    )
    .join('|');
}

function compile(language: string): Keywords {
  const steps = STEP_KINDS.flatMap((kind) =>
    keywordsFor(language, kind).map((keyword) => ({
      kind,
      keyword,
      pattern: new RegExp(`^\`?(?:${patternOf([keyword])}|${patternOf([keyword.trim()])}\`)[\\s:,]*`, 'i'),
    })),
  ).sort((a, b) => b.keyword.length - a.keyword.length);
  const blocks = BLOCK_KINDS.map((kind) => {
    const words = patternOf(keywordsFor(language, kind));
    return {
      kind,
      pattern: new RegExp(
        `^(?:${words})(?: ?#?\\d{1,3}(?:\\.\\d+)?(?: ?[:.)–—-]|$)| ?[:：]| [–—-] )\\s*`,
        'i',
      ),
    };
  });
  const inside = (kind: StepKind): RegExp =>
    new RegExp(`(?<=[\\s，、])(?:${patternOf(keywordsFor(language, kind))})`, 'gi');
  return {
    language,
    step(text) {
      const found = steps.find(({ pattern }) => pattern.test(text));
      return found && { kind: found.kind, keyword: found.keyword, rest: text.replace(found.pattern, '') };
    },
    block(text) {
      const found = blocks.find(({ pattern }) => pattern.test(text));
      return found && { kind: found.kind, rest: text.replace(found.pattern, '') };
    },
    inside: {
      given: inside('given'),
      when: inside('when'),
      then: inside('then'),
      and: inside('and'),
      but: inside('but'),
    },
  };
}

const compiled = new Map<string, Keywords>();

export function keywordsOf(language: string): Keywords {
  const keywords = compiled.get(language) ?? compile(language);
  compiled.set(language, keywords);
  return keywords;
}

/** The languages that have a Given, a When and a Then at the start of these lines. */
export function languagesOf(lines: string[]): string[] {
  const opens = (language: string, kind: StepKind): boolean =>
    keywordsFor(language, kind).some((keyword) => lines.some((line) => line.startsWith(keyword)));
  return [...LANGUAGES.keys()].filter((language) =>
    STEP_KINDS.slice(0, 3).every((kind) => opens(language, kind)),
  );
}
