import type { Wording } from './approval';

const DEFERRED: Record<string, string> = {
  da: 'Udskudt',
  de: 'Zurückgestellt',
  es: 'Aplazado',
  fr: 'Reporté',
  it: 'Rinviato',
  nl: 'Uitgesteld',
  no: 'Utsatt',
  pl: 'Odłożone',
  pt: 'Adiado',
  ru: 'Отложено',
  sv: 'Uppskjutet',
};

/** Text that cannot start a line of its own, and so cannot become a tag, a step or a scenario. */
export function oneLine(text: string): string {
  return text.replace(/ *(?:[^\P{Cc}\t]|[\u2028\u2029])[\s\p{Cc}]*/gu, ' ').trim();
}

/** The lines under the feature's title. */
export function featureProse({ language, frame, deferred }: Wording): string[] {
  const opening = frame.description ? frame.description.split('\n') : [];
  if (deferred.length === 0) return opening;
  return [
    ...opening,
    ...(opening.length > 0 ? [''] : []),
    `${DEFERRED[language] ?? 'Deferred'}:`,
    ...deferred.map(({ text, reason }) => `- ${oneLine(text)} (${oneLine(reason)})`),
  ];
}
