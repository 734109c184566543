const EMPHASIS =
  /(?<![^\s(["“，。；：、])(\*{1,3}|_{1,3})(?=[^\s*_.])([^\n*]{1,300}?)(?<=\S)\1(?![^\s.,:;!?)\]"”\u3000-\u9fff\uff00-\uffef])/g;

/** Stands where a mark of emphasis stood, so that every other character keeps its place. */
export const GAP = '\u2060';

/** The text with Markdown's and Jira's emphasis blanked out. */
export function withoutEmphasis(text: string): string {
  return text.replace(EMPHASIS, (_all, mark: string, inner: string) => {
    const gap = GAP.repeat(mark.length);
    return gap + inner + gap;
  });
}

/** One line of plain words. */
export function tidy(text: string): string {
  return withoutEmphasis(text).replaceAll(GAP, '').replace(/\s+/g, ' ').trim();
}

/** Like `trim`, for any characters. A regular expression that ends in `+$` takes quadratic time. */
export function trimOf(text: string, characters: string): string {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text.charAt(start))) start++;
  while (end > start && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Cut at a word, to at most about `length` characters. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length);
  return `${trimOf(text.slice(0, space > length / 2 ? space : length), ' ,;:')}…`;
}

/** Somebody's words, set off in a message. */
export function quoted(text: string): string {
  return `“${shortened(tidy(text), 90)}”`;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** A full stop, unless it closes an abbreviation or the sentence carries on in lower case. */
export const SENTENCE_END =
  /(?<!\b(?:e\.?g|i\.?e|vs|cf|approx|incl|mr|mrs|ms|dr|z\.\s?b|bzw|ca))[.!?]["”')\u2060]{0,3}(?=\s{0,3}$|[ \t]{0,3}[\r\n]|\s{2}|\s[^a-zà-ÿа-я\s])/;

/** A sentence as a part of another: no capital unless it starts with a name, and no full stop. */
export function inSentence(text: string): string {
  const plain = trimOf(text.replace(/\s+/g, ' '), ' .!');
  return /^(?:A |\p{Lu}\p{Ll}+\b(?! \p{Lu}))/u.test(plain)
    ? plain.charAt(0).toLowerCase() + plain.slice(1)
    : plain;
}

/** A text without its layout, emphasis, closing stop and letter case. A quoted value keeps its spelling. */
export function plainly(text: string): string {
  const spaced = tidy(text.normalize('NFC').replace(/[“”]/g, '"').replaceAll('’', "'"));
  return trimOf(spaced.replace(/ ?\| ?/g, '|').replace(/:?-{2,}:?/g, '--'), ' .;,!').replace(
    /"[^"]*"|[^"]+/g,
    (run) => (run.startsWith('"') ? run : run.toLowerCase()),
  );
}
