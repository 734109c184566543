/** A number with its unit, such as “£2”, “50 %” or “12 hours”. */
export interface Figure {
  text: string;
  number: string;
  /** A sign, or the start of the word after the number, so that “hour” and “hours” are one. */
  unit: string;
}

const FIGURE =
  /(?:(\p{Sc}) ?|(?<![\p{L}\d]))(\d+(?:[.,:]\d+)*)(?:[^\S\n]?([%\p{Sc}])|(?:[^\S\n]|-)?(\p{L}+))?/gu;

export function figuresIn(words: string): Figure[] {
  return [...words.matchAll(FIGURE)].flatMap(([all, currency, digits = '', sign, word]) => {
    const unit = currency ?? sign ?? word?.slice(0, 3).toLowerCase();
    const text = currency ? currency + digits : all.trim();
    return unit ? { text, number: digits.replace(/[.,]00$/, ''), unit } : [];
  });
}

/** With or without a unit. */
export const numbersIn = (words: string): string[] => words.match(/\d+(?:[.,:]\d+)*/g) ?? [];

export const isAmong = (figures: Figure[], { number, unit }: Figure): boolean =>
  figures.some((other) => other.number === number && other.unit === unit);

/** The figures that are not among `others`, though one of the same unit is. */
export function differingFigures(figures: Figure[], others: Figure[]): Figure[] {
  return figures.filter((one) => !isAmong(others, one) && others.some(({ unit }) => unit === one.unit));
}
