import { dialects } from '@cucumber/gherkin';
import type { Phase } from './phases';

export type StepKind = Phase | 'and' | 'but';
export type BlockKind = 'feature' | 'rule' | 'background' | 'scenario' | 'scenarioOutline' | 'examples';

const STEP_KINDS: StepKind[] = ['given', 'when', 'then', 'and', 'but'];
const BLOCK_KINDS: BlockKind[] = ['scenarioOutline', 'examples', 'scenario', 'background', 'rule', 'feature'];

/** One language's Gherkin keywords, as people write them in prose: in any case, perhaps with a colon. */
export interface Keywords {
  language: string;
  /** The keyword that the text starts with, spelled as Gherkin wants it, and the text after it. */
  step(text: string): { kind: StepKind; keyword: string; rest: string } | undefined;
  block(text: string): { kind: BlockKind; rest: string } | undefined;
  /** Finds the keywords of a kind inside a sentence. */
  inside: Record<StepKind, RegExp>;
}

export function keywordsFor(language: string, kind: StepKind | BlockKind): string[] {
  return (dialects[language]?.[kind] ?? []).filter((keyword) => keyword !== '* ');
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
  return Object.keys(dialects).filter((language) =>
    STEP_KINDS.slice(0, 3).every((kind) => opens(language, kind)),
  );
}
