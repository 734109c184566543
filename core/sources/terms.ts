const STOP_WORDS = new Set(
  `a about after all an and any are as at be been before but by can could did do does for from had happen happens has
  have how i if in into is it its may more must no not of on once one only or our shall should so than that the their
  them then there they this to us was we were what when where which while who why will with would yes you`.split(
    /\s+/,
  ),
);

/** Enough to bring “retry”, “retries” and “retried” together. */
function stem(word: string): string {
  const bare = word.replace(/(?<=..)(ies|ied)$/, 'y').replace(/(?<=...)(ing|ed|als?|es|(?<!s)s)$/, '');
  return bare.replace(/(?<=...)e$/, '').replace(/(\p{L})\1$/u, '$1');
}

/** The words of a text that carry its meaning. */
export function termsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  // Chinese and Japanese have no spaces, so each of their characters is a term.
  const words = spaced.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(stem);
}
