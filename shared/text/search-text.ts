/** Letters that people type without their stroke or ligature, which Unicode does not take apart. */
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '’': "'",
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Text as search sees it: without case, accents and line breaks. */
export function searchable(text: string): string {
  const spaced = text.toLowerCase().replace(/\s+/g, ' ');
  if (!/[^ -~]/.test(spaced)) return spaced;
  return spaced
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter);
}

/** A query's words, and its phrases in quotation marks. One that is still being typed runs to the end. */
export function termsOf(query: string): string[] {
  const parts = searchable(query).split(/["“”„«»]/);
  return parts.flatMap((part, at) => (at % 2 ? part.trim() : part.split(' '))).filter(Boolean);
}

/** Tells whether a text holds every word and phrase of the query. */
export function matching(query: string): (text: string) => boolean {
  const terms = termsOf(query);
  return (text) => {
    const plain = searchable(text);
    return terms.every((term) => plain.includes(term));
  };
}
