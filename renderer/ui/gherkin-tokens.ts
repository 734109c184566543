import { isStepKind, lineStartOf } from '../../shared/gherkin/keywords';

export interface Token {
  text: string;
  kind?: 'heading' | 'keyword' | 'value' | 'placeholder' | 'tag' | 'comment' | 'bar';
}

function inlineTokens(text: string): Token[] {
  return text.split(/("[^"]*"|<[^<>]+>|\b\d+(?:[.,]\d+)?\b)/).map((part, at) => ({
    text: part,
    kind: at % 2 === 0 ? undefined : part.startsWith('<') ? 'placeholder' : 'value',
  }));
}

/** The tokens of each line. It reads half-typed text too, which the parser would refuse. */
export function gherkinTokens(text: string, language: string): Token[][] {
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
    const found = lineStartOf(content, language);
    if (!found) return [{ text: line }];
    const heading = !isStepKind(found.kind);
    const end = line.length - content.length + found.start.length;
    const rest = line.slice(end);
    return [
      { text: line.slice(0, end), kind: heading ? 'heading' : 'keyword' },
      ...(heading ? [{ text: rest }] : inlineTokens(rest)),
    ];
  });
}
