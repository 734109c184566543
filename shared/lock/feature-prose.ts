import type { Wording } from './approval';

/** The words that open the clause's parts, and the heading of deferred items. */
const WORDS: Record<string, [string, string, string, string]> = {
  en: ['As', 'I want', 'So that', 'Deferred'],
  de: ['Als', 'möchte ich', 'damit', 'Zurückgestellt'],
  fr: ['En tant que', 'je veux', 'afin de', 'Reporté'],
  es: ['Como', 'quiero', 'para', 'Aplazado'],
  pt: ['Como', 'quero', 'para', 'Adiado'],
  it: ['Come', 'voglio', 'per', 'Rinviato'],
  nl: ['Als', 'wil ik', 'zodat', 'Uitgesteld'],
  no: ['Som', 'ønsker jeg', 'slik at', 'Utsatt'],
  sv: ['Som', 'vill jag', 'så att', 'Uppskjutet'],
  da: ['Som', 'vil jeg', 'så', 'Udskudt'],
};
const PLAIN = ['-', '-', '-', 'Deferred'];

/** Text that cannot start a line of its own, and so cannot become a tag, a step or a scenario. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** The lines under the feature's title. */
export function featureProse({ language, adopted, clause, frame, deferred }: Wording): string[] {
  const [as, want, soThat, heading] = WORDS[language] ?? PLAIN;
  const parts = [
    [as, clause.actor],
    [want, clause.capability],
    [soThat, clause.benefit],
  ];
  const opening = adopted
    ? (frame.description?.split('\n') ?? [])
    : parts.flatMap(([words, text]) => (text ? `${words} ${oneLine(text)}` : []));
  const items = deferred.map(({ text, reason }) => `- ${oneLine(text)} (${oneLine(reason)})`);
  return items.length > 0
    ? [...opening, ...(opening.length > 0 ? [''] : []), `${heading}:`, ...items]
    : opening;
}
