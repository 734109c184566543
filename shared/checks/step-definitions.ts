import type { Phase } from '../gherkin/phases';

/** A step definition found in source code. */
export interface StepDefinition {
  type: Phase | null;
  /** As written: a Cucumber expression, a regular expression or the runner's own pattern. */
  text: string;
  isRegExp: boolean;
  pattern: RegExp;
}

const KEYWORD = 'Given|When|Then|And|But|Step|given|when|then|step|defineStep|StepDefinition';
const LITERAL = String.raw`'(?:\\.|[^'\\\n])+'|"(?:\\.|""|[^"\\\n])+"|\x60[^\x60\n]+\x60|/(?:\\.|[^/\\\n])+/`;
// As a call, an annotation or an attribute; or in a PHP doc comment, where the pattern has no quotes.
const DEFINITION = new RegExp(
  String.raw`(?:^[ \t]*|[@[]|\b(?:ctx|sc?|this)\.)(${KEYWORD})[ (]\s*(?:parsers\.\w+\(\s*)?(@|u?r?)(${LITERAL})|\* @(Given|When|Then) (.+)`,
  'gm',
);

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

// Cucumber's own parameter types, or an outline's placeholder in their place. Any other parameter may be any text.
const PARAMETERS = new Map([
  ['{string}', `(?:".*"|'.*'|<[^<>]+>)`],
  ['{int}', String.raw`(?:-?\d+|<[^<>]+>)`],
  ['{float}', String.raw`(?:[-+]?[\d.,]+|<[^<>]+>)`],
  ['{word}', String.raw`(?:\S+|<[^<>]+>)`],
]);

function expressionPattern(expression: string): string {
  return expression
    .split(/(\{[^{}]*\}|(?<=^|\s):\w+|\([^()]*\))/)
    .map((part, at) => {
      if (at % 2 === 0)
        return escaped(part).replace(
          /[\p{L}']+(?:\/[\p{L}']+)+/gu,
          (words) => `(?:${words.replaceAll('/', '|')})`,
        );
      return part.startsWith('(') ? `(?:${escaped(part.slice(1, -1))})?` : (PARAMETERS.get(part) ?? '.*');
    })
    .join('');
}

function unquoted(literal: string, raw: boolean): string {
  if (!/^['"`]/.test(literal)) return literal;
  const inner = literal.slice(1, -1);
  return raw || literal.startsWith('`') ? inner.replaceAll('""', '"') : inner.replace(/\\(['"\\])/g, '$1');
}

/** The step definitions in a file of JavaScript, Python, Ruby, Java, C#, Go or PHP. The code is read, never run. */
export function stepDefinitionsIn(source: string): StepDefinition[] {
  return [...source.matchAll(DEFINITION)].flatMap(
    ([, called, prefix = '', literal = '', tagged, rest = '']) => {
      const written = tagged ? rest.trim() : unquoted(literal, /[@r]/.test(prefix));
      const slashed = /^\/(.+)\/$/.exec(written)?.[1];
      const text = slashed ?? written;
      const isRegExp = slashed !== undefined || /^\^|\$$|\(\.[*+]\)|\(\\d|\(\?P?</.test(text);
      const keyword = (called ?? tagged ?? '').toLowerCase();
      const type = keyword === 'given' || keyword === 'when' || keyword === 'then' ? keyword : null;
      try {
        const body = isRegExp ? text.replaceAll('(?P<', '(?<') : expressionPattern(text);
        return { type, text, isRegExp, pattern: new RegExp(`^(?:${body})$`) };
      } catch {
        // Another language's regular expression may be none in JavaScript.
        return [];
      }
    },
  );
}
