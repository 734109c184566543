import { SENTENCE_END } from './plain-text';

// Scripts without spaces are read a character at a time. Signs count, since "< 5" is not "> 5".
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(
  `[${UNSPACED}]|(?:(?<![\\p{L}\\p{N}-])-)?\\p{N}+(?:[.,:]\\p{N}+)*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+|!=|[<>=≤≥≠%\\p{Sc}]`,
  'gu',
);
const LONGEST_LEAD = 80;
const LIST_MARK = /^[\s>*+•#-]*(?:\[[ x]\]|\(?\p{L}{0,3}-?\d[\d.]*[.):]|\(?\p{L}[.)])?[\s*_"“]*$/iu;
const LABEL = /^[\s>*+•#_-]*[\p{L}\p{N}]+(?:[ -][\p{L}\p{N}]+){0,3}[ *_]*:[\s*_]*$/u;

const plain = (word: string): string => word.normalize('NFKC').toLowerCase();

/** The words of a text, whatever its spacing, letter case, emphasis and punctuation. */
export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map(plain);
}

/** The words of `part` stand in `text`, whole and in a row. */
export function hasWords(text: string, part: string): boolean {
  return ` ${wordsIn(text).join(' ')} `.includes(` ${wordsIn(part).join(' ')} `);
}

/** A run of words: the index of its first, and of the one after its last. */
export type Span = [from: number, to: number];

/** A draft, searched by its words. */
export class QuotableText {
  readonly words: string[];
  private readonly marks: RegExpExecArray[];
  private readonly places = new Map<string, number[]>();

  constructor(readonly text: string) {
    this.marks = [...text.matchAll(WORD)];
    this.words = this.marks.map(([word]) => plain(word));
    this.words.forEach((word, at) => this.places.get(word)?.push(at) ?? this.places.set(word, [at]));
  }

  has(words: string[], at: number): boolean {
    return words.every((word, offset) => this.words[at + offset] === word);
  }

  /** Every place where these words stand together. */
  find(text: string): Span[] {
    const words = wordsIn(text);
    // Only the places of its rarest word are tried, which keeps a long draft quick.
    const lists = words.map((word) => this.places.get(word) ?? []);
    const rarest = lists.reduce(
      (best, list, at) => (list.length < (lists[best]?.length ?? 0) ? at : best),
      0,
    );
    return (lists[rarest] ?? [])
      .map((place) => place - rarest)
      .flatMap((at): Span[] => (this.has(words, at) ? [[at, at + words.length]] : []));
  }

  /** Where a span starts and ends in the text. */
  offsetsOf([from, to]: Span): [start: number, end: number] {
    return [this.start(from), this.end(to)];
  }

  /** The span as the draft spells it. */
  quote([from, to]: Span): string {
    const closing = /^["”'’)*_]*[.!。]?/.exec(this.text.slice(this.end(to), this.end(to) + 8))?.[0] ?? '';
    return this.text.slice(this.start(from), this.end(to)) + closing;
  }

  /** The text ahead of a word. */
  before(word: number): string {
    return this.text.slice(0, this.start(word));
  }

  /** The text from the end of a span on. */
  after([, to]: Span): string {
    return this.text.slice(this.end(to));
  }

  /** A sentence or a list item starts here. */
  opensAt(word: number): boolean {
    const lines = this.before(word).split(/\r\n?|\n/);
    const lead = lines.at(-1) ?? '';
    if (!lead.trim()) return word === 0 || this.closesAt(word) || /:[\s*_]*$/.test(lines.at(-2) ?? '');
    return (lead.length < LONGEST_LEAD && (LABEL.test(lead) || LIST_MARK.test(lead))) || this.closesAt(word);
  }

  /** A sentence or a list item ends ahead of this word, and is no question. */
  closesAt(word: number): boolean {
    const rest = this.text.slice(this.end(word), this.start(word) + 1);
    if (/^[^\p{L}\p{N}\n]*[?？]/u.test(rest)) return false;
    if (word >= this.words.length || /[。！]/.test(rest)) return true;
    // A line that goes on in lower case was only wrapped.
    if (/[\r\n]/.test(rest)) return !/^[ ,]*(?:\r\n?|\n)[ \t]*\p{Ll}/u.test(rest);
    const ending = SENTENCE_END.exec(this.text.slice(this.start(word - 1), this.start(word) + 1));
    return ending !== null;
  }

  private start(word: number): number {
    return this.marks[word]?.index ?? this.text.length;
  }

  private end(after: number): number {
    const mark = this.marks[after - 1];
    return mark ? mark.index + mark[0].length : 0;
  }
}
