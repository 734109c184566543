import { oneLine } from '../gherkin/escape';
import type { ApprovedDecision, Wording } from './approval';
import { claimsWithoutExample } from './place-scenarios';

type Headings = [
  deferred: string,
  decided: string,
  withoutExample: string,
  outOfScope: string,
  impossible: string,
];

const ENGLISH: Headings = [
  'Deferred',
  'Decided',
  'Also holds, with no example',
  'Out of scope',
  'Cannot happen',
];
// None may be a Gherkin keyword of its language.
const HEADINGS: Record<string, Headings> = {
  da: ['Udskudt', 'Besluttet', 'Gælder også, uden eksempel', 'Uden for omfanget', 'Kan ikke ske'],
  de: [
    'Zurückgestellt',
    'Entschieden',
    'Gilt auch, ohne Beispiel',
    'Nicht im Umfang',
    'Kann nicht eintreten',
  ],
  es: ['Aplazado', 'Decidido', 'También rige, sin ejemplo', 'Fuera de alcance', 'No puede ocurrir'],
  fr: ['Reporté', 'Décidé', 'Vaut aussi, sans exemple', 'Hors périmètre', 'Ne peut pas arriver'],
  it: ['Rinviato', 'Deciso', 'Vale anche, senza esempio', 'Fuori ambito', 'Non può accadere'],
  nl: ['Uitgesteld', 'Besloten', 'Geldt ook, zonder voorbeeld', 'Buiten scope', 'Kan niet voorkomen'],
  no: ['Utsatt', 'Besluttet', 'Gjelder også, uten eksempel', 'Utenfor omfang', 'Kan ikke skje'],
  pl: ['Odłożone', 'Ustalone', 'Obowiązuje też, bez przykładu', 'Poza zakresem', 'Nie może się zdarzyć'],
  pt: ['Adiado', 'Decidido', 'Também vale, sem exemplo', 'Fora do escopo', 'Não pode acontecer'],
  ru: ['Отложено', 'Решено', 'Также действует, без примера', 'Вне рамок', 'Невозможно'],
  sv: ['Uppskjutet', 'Beslutat', 'Gäller också, utan exempel', 'Utanför omfånget', 'Kan inte inträffa'],
};

/** What the description opens with. */
export function openingOf({ frame, opening, decisions }: Wording): string | undefined {
  return decisions ? opening : frame.description;
}

/** The lines under the feature's title. */
export function featureProse(wording: Wording): string[] {
  const { language, decisions = [], cases = [], deferred } = wording;
  const [putOff, decided, withoutExample, outOfScope, impossible] = HEADINGS[language] ?? ENGLISH;
  const answerOf = ({ kind, answer }: ApprovedDecision): string =>
    kind === 'answered' ? answer : `${kind === 'impossible' ? impossible : outOfScope}: ${answer}`;
  const decisionLine = (one: ApprovedDecision): string =>
    `${oneLine(one.text)} → ${oneLine(answerOf(one))}${one.cited ? ` (${oneLine(one.cited.file)}:${one.cited.line})` : ''}`;
  const list = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `- ${line}`)] : [];
  const opening = openingOf(wording);
  const paragraphs = [
    opening ? opening.split('\n') : [],
    list(
      decided,
      decisions.flatMap((one) => (one.reworded && !one.cited ? [] : decisionLine(one))),
    ),
    list(
      withoutExample,
      [...claimsWithoutExample(wording), ...cases].map(({ text }) => oneLine(text)),
    ),
    list(
      putOff,
      deferred.map(({ text, reason }) => `${oneLine(text)} (${oneLine(reason)})`),
    ),
  ];
  return paragraphs
    .filter(({ length }) => length > 0)
    .flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}
