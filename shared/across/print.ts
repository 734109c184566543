import type { Stamp } from '../story/item';
import { listInWords, type Value } from '../tables/describe-atoms';
import { describeClosed } from '../tables/outcomes';
import { plural } from '../text/plural';
import { describeContradiction, furtherCases, type Contradiction } from './contradictions';
import type { NewValues } from './new-values';
import type { Standing, TableRef } from './story-table';
import { describeVerdict, type Answer, type Trial } from './try-case';
import type { Decisions, DecisionView, Vocabulary } from './views';
import { describeTerm } from './vocabulary';

export const STANDING_NAMES: Record<Standing, string> = {
  approved: 'Approved',
  amendment: 'Amendment, not approved',
  accepted: 'Not approved',
  proposed: 'Only proposed',
};

export const valueInWords = (value: Value): string =>
  value === true ? 'Yes' : value === false ? 'No' : String(value);

export function describeExample(example: Record<string, Value>, between = ', '): string {
  return Object.entries(example)
    .map(([name, value]) => `${name}: ${valueInWords(value)}`)
    .join(between);
}

export function describeNewValues(
  { table, condition, values, from }: NewValues,
  own = `“${table.name}” in “${table.title}”`,
): string {
  const list = listInWords(
    values.map((value) => `“${value}”`),
    'and',
  );
  return `${own} leaves ${list} undecided. “${from.title}” has ${values.length > 1 ? `“${values[0]}”` : 'it'} as a value of ${condition}.`;
}

const storyLine = ({ story, title, standing }: TableRef): string =>
  `${title} (${story}, ${STANDING_NAMES[standing].toLowerCase()})`;
const indented = (lines: string[]): string[] => lines.map((line) => `  ${line.replace(/\s*\n\s*/g, ' ')}`);
const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', heading, ...indented(lines)] : [];

function contradictionLines(contradiction: Contradiction): string[] {
  const { parties, example, disputed } = contradiction;
  return [
    describeContradiction(contradiction),
    ...indented([
      ...(Object.keys(example).length > 0 ? [`For example: ${describeExample(example)}`] : []),
      ...parties.map(
        (party) => `“${party.value}”: column ${party.column} of “${party.name}” in ${storyLine(party)}`,
      ),
      ...furtherCases(contradiction),
      ...parties.flatMap(({ story, title }) =>
        story === contradiction.awaitsApproval
          ? `An amendment of “${title}” settles it, once that is approved.`
          : [],
      ),
      ...(disputed ? ['Each story has decided a different precedence.'] : []),
    ]),
  ];
}

function decisionLines({
  name,
  conditions,
  tables,
  precedences,
  overruled,
  leftOut,
}: DecisionView): string[] {
  const titleOf = (id: string): string => `“${tables.find(({ story }) => story === id)?.title}”`;
  return [
    conditions.length > 0
      ? `${name}, by ${listInWords(
          conditions.map((one) => one.name),
          'and',
        )}`
      : name,
    ...indented([
      ...tables.map(
        (table) => `${storyLine(table)}: “${table.name}”, ${plural(table.columns, 'decided column')}`,
      ),
      ...precedences.map(
        ({ winner, loser, by }) => `${titleOf(winner)} takes precedence over ${titleOf(loser)}, says ${by}.`,
      ),
      ...overruled.map(({ title, message }) => `In “${title}”, ${message}`),
      ...leftOut,
    ]),
  ];
}

export function printDecisions({ decisions, newValues }: Decisions): string {
  if (decisions.length === 0) return 'No story has a decision table yet.';
  const contradictions = decisions.flatMap((decision) => decision.contradictions);
  const isComplete = decisions.every(({ leftOut }) => leftOut.length === 0);
  return [
    ...decisions.flatMap(decisionLines),
    ...section(
      'New values',
      newValues.map((one) => describeNewValues(one)),
    ),
    ...section(`Contradictions (${contradictions.length})`, contradictions.flatMap(contradictionLines)),
    ...(contradictions.length > 0
      ? []
      : [
          '',
          isComplete
            ? 'No two stories’ tables contradict each other.'
            : 'No contradiction was found in what could be compared.',
        ]),
  ].join('\n');
}

export function describeAnswer({ value, closed }: Answer): string {
  return value ?? (closed ? describeClosed(closed) : '');
}

function answerLines(answer: Answer): string[] {
  const { name, when, needs, overriddenBy, scenarios, decided, approved } = answer;
  const stampLine = (verb: string, stamp: Stamp | null): string[] =>
    stamp ? [`${verb} by ${stamp.by} on ${stamp.at.slice(0, 10)}`] : [];
  return section(`${storyLine(answer)}: ${describeAnswer(answer)}`, [
    `“${name}”: ${when}`,
    ...(needs.length > 0 ? [`Depends on ${listInWords(needs, 'and')}`] : []),
    ...(overriddenBy ? [`Gives way to “${overriddenBy}”`] : []),
    ...scenarios.map((scenario) => `Scenario: ${scenario.name} (${scenario.id})`),
    ...stampLine('Decided', decided),
    ...stampLine('Approved', approved),
  ]);
}

export function printTrial(trial: Trial): string {
  return [describeVerdict(trial), ...trial.notes, ...trial.answers.flatMap(answerLines)].join('\n');
}

export function printVocabulary({ terms, namings, lookAlikes }: Vocabulary): string {
  const lines = (role: string): string[] =>
    terms.flatMap((term) =>
      term.role === role ? `${describeTerm(term)}  [${plural(term.stories.length, 'story', 'stories')}]` : [],
    );
  const text = [
    ...section('Outcomes', lines('outcome')),
    ...section('Conditions', lines('condition')),
    ...section(
      'Not the same',
      namings.flatMap(({ names, same, by }) => (same ? [] : `“${names[0]}” and “${names[1]}”, says ${by}`)),
    ),
    ...section(
      'Perhaps the same',
      lookAlikes.map(([one, other]) => `“${one}” and “${other}”`),
    ),
  ];
  return text.slice(1).join('\n') || 'The vocabulary is empty: no story has an accepted table yet.';
}
