import { dialects } from '@cucumber/gherkin';

export interface Token {
  text: string;
  kind?: 'heading' | 'keyword' | 'value' | 'placeholder' | 'tag' | 'comment' | 'bar';
}

const HEADINGS = ['feature', 'rule', 'background', 'scenario', 'scenarioOutline', 'examples'] as const;
const STEPS = ['given', 'when', 'then', 'and', 'but'] as const;

export function keywordsOf(language: string): { headings: string[]; steps: string[] } {
  const dialect = dialects[language] ?? dialects.en;
  const longestFirst = (words: string[]): string[] => [...new Set(words)].sort((a, b) => b.length - a.length);
  return {
    headings: longestFirst(HEADINGS.flatMap((kind) => dialect?.[kind].map((word) => `${word}:`) ?? [])),
    steps: longestFirst(STEPS.flatMap((kind) => dialect?.[kind] ?? [])),
  };
}

function inlineTokens(text: string): Token[] {
  return text.split(/("[^"]*"|<[^<>]+>|\b\d+(?:[.,]\d+)?\b)/).map((part, at) => ({
    text: part,
    kind: at % 2 === 0 ? undefined : part.startsWith('<') ? 'placeholder' : 'value',
  }));
}

/** The tokens of each line. It reads half-typed text too, which the parser would refuse. */
export function gherkinTokens(text: string, language: string): Token[][] {
  const { headings, steps } = keywordsOf(language);
  let fence: string | undefined;
  return text.split('\n').map((line): Token[] => {
    const content = line.trimStart();
    const delimiter = /^("""|```)/.exec(content)?.[0];
    if (fence ?? delimiter) {
      fence = fence ? (delimiter === fence ? undefined : fence) : delimiter;
      return [{ text: line, kind: 'value' }];
    }
    if (content.startsWith('#')) return [{ text: line, kind: 'comment' }];
    if (content.startsWith('@')) return [{ text: line, kind: 'tag' }];
    if (content.startsWith('|')) {
      return line
        .split(/((?<!\\)\|)/)
        .map((part) => ({ text: part, kind: part === '|' ? 'bar' : undefined }));
    }
    const heading = headings.find((word) => content.startsWith(word));
    const keyword = heading ?? steps.find((word) => content.startsWith(word));
    if (!keyword) return [{ text: line }];
    const end = line.length - content.length + keyword.length;
    const rest = line.slice(end);
    return [
      { text: line.slice(0, end), kind: heading ? 'heading' : 'keyword' },
      ...(heading ? [{ text: rest }] : inlineTokens(rest)),
    ];
  });
}
