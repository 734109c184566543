import type { Quotation } from '../story/source';
import type { Source } from './source';

const SHORTEST = 8;
// No passage that is worth citing is longer, and a pattern of that size would not compile.
const LONGEST = 2000;

/** Matches a quotation in a source's own characters. Line breaks, emphasis and the shape of quotation marks may differ. */
export function quotePattern(quote: string, flags = ''): RegExp | undefined {
  const characters = [...quote.replace(/[\s*`]+/g, '').replace(/^["“](.*)["”]$/, '$1')];
  if (characters.length < SHORTEST || characters.length > LONGEST) return undefined;
  const pattern = characters.map((character) => {
    if (/["“”]/.test(character)) return '["“”]';
    return /['‘’]/.test(character) ? "['‘’]" : character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  });
  // Whole words only: “up to 1” is not found in “up to 10”.
  const edge = (character = ''): string => (/[a-z0-9]/i.test(character) ? '\\b' : '');
  return new RegExp(edge(characters[0]) + pattern.join('[\\s*`]*') + edge(characters.at(-1)), flags);
}

/** Where a quotation stands in a passage. */
export function findQuote(
  passage: { line: number; text: string },
  quote: string,
): { line: number; quote: string } | undefined {
  const found = quotePattern(quote)?.exec(passage.text);
  if (!found) return undefined;
  const line = passage.line + passage.text.slice(0, found.index).split('\n').length - 1;
  return { line, quote: found[0].replace(/\s+/g, ' ') };
}

/** Finds words in what was sent of `file`, which may carry a line number or be given by its name alone. */
export function findQuotation(
  sources: readonly Source[] | { sources: readonly Source[] },
  file: string,
  quote: string,
): Quotation | null {
  const all = 'sources' in sources ? sources.sources : sources;
  const wanted = file.trim().replace(/^\.\/|:\d+(-\d+)?$/g, '');
  const exact = all.filter((source) => source.file === wanted);
  const byName = all.filter((source) => source.name === wanted || source.file.endsWith(`/${wanted}`));
  for (const source of exact.length > 0 ? exact : byName) {
    for (const excerpt of source.excerpts) {
      const found = findQuote(excerpt, quote);
      if (found) return { file: source.file, ...found };
    }
  }
  return null;
}
