import { Failure } from '../contract/failure';
import { scenarioName } from '../gherkin/parse-scenario';
import { accepted, type Stamp } from '../story/item';
import type { Closed, Rule, TableContent } from '../story/table';
import { covers } from '../tables/atoms';
import { intersection, meet, side, type Box } from '../tables/boxes';
import { listInWords } from '../tables/describe-atoms';
import { describeCase } from '../tables/describe-column';
import { findGaps } from '../tables/find-gaps';
import { compareWithScenarios } from '../tables/in-step';
import { fold, printValue } from '../tables/read-cell';
import { holdsValue, join, type Joined, type Piece } from './join';
import type { Names } from './names';
import { agree, outcomeValue } from './outcome-value';
import { precedencesBetween, winnerOf } from './precedence';
import { refOf, type StoryTable, type TableRef } from './story-table';
import type { Member, Subject } from './subject';

/** A column that speaks of the case. */
export interface Answer extends TableRef {
  rule: string;
  /** Such as “Tier: gold, Total: ≥ 100”. */
  when: string;
  /** Null for a closed column. */
  value: string | null;
  closed?: Closed;
  /** The conditions that must be given before it is sure to apply. */
  needs: string[];
  /** The title of a story that takes precedence in this case. */
  overriddenBy?: string;
  /** Whether it counts towards the verdict. A proposal does not, and neither does an amendment before it is approved. */
  inForce: boolean;
  scenarios: { id: string; name: string; gherkin: string }[];
  /** A pending amendment replaces its table, so `scenarios` says nothing about it. */
  isBeingAmended: boolean;
  language: string;
  /** Who wrote or accepted the column, where that is recorded. */
  decided: Stamp | null;
  approved: Stamp | null;
}

export interface Trial {
  decision: string;
  outcome: string;
  verdict: 'decided' | 'depends' | 'contradiction' | 'undecided';
  /** What is decided: one value, or several where outcomes add up or stories disagree. */
  values: string[];
  needs: string[];
  /** An approved table decides it, by no precedence that is still to be approved. Only core can tell. */
  isApproved?: boolean;
  answers: Answer[];
  notes: string[];
}

type Given = Map<string, { name: string; text: string }>;

/** The case beside a table's pieces, or why the table cannot read it. A condition that is not given takes every value. */
function placeCase(
  { source: { table }, keys }: Member,
  given: Given,
  names: Names,
): { own: Joined; box: Box } | string {
  const isListed = ({ type }: { type: string }): boolean => type === 'enum' || type === 'text';
  const texts = keys.map((key) => given.get(key)?.text);
  const asTable: TableContent = {
    ...table,
    conditions: table.conditions.map((one) => ({ name: one.name, type: isListed(one) ? 'text' : one.type })),
    rules: [
      {
        id: 'case',
        when: table.conditions.map((one, at) =>
          texts[at] && isListed(one) ? printValue(texts[at]) : (texts[at] ?? ''),
        ),
        then: table.outcomes.map(() => 'asked'),
      },
    ],
  };
  const [own, asked] = join([table, asTable], names) as [Joined, Joined];
  const [problem] = asked.compiled.problems;
  if (problem) return problem.message.replace(/^Rule 1, /, '');
  const odd = own.placed.findIndex(({ axis }, at) => texts[at] && axis !== asked.placed[at]?.axis);
  if (odd >= 0)
    return `${table.conditions[odd]?.name}: “${texts[odd]}” is not in the unit that “${table.name}” uses.`;
  const box = own.placed.map(({ space }, at) =>
    texts[at] ? (asked.placed[at]?.atomsOf(asTable.rules[0]?.when[at] ?? '') ?? []) : space,
  );
  return { own, box };
}

function whoDecided({ table }: StoryTable, { origin }: Rule): Stamp | null {
  const stamp =
    origin?.kind === 'answered'
      ? origin
      : (table.decided ?? (table.origin.kind === 'answered' ? table.origin : null));
  return stamp && { by: stamp.by, at: stamp.at };
}

const isAlike = (a: string | null, b: string | null): boolean =>
  a === null || b === null ? a === b : agree(outcomeValue(a), outcomeValue(b));

function answersOf({ source, outcome }: Member, own: Joined, box: Box): Answer[] {
  const { story, table, standing } = source;
  const isReal = (part: Box): boolean =>
    own.placed.every(({ whole }, at) => holdsValue(side(part, at), whole));
  const meeting = own.pieces.filter((piece) => meet(piece.box, box) && isReal(intersection(piece.box, box)));
  if (meeting.length === 0) return [];
  const valueOf = ({ rule }: Piece): string | null =>
    rule.state === 'decided' ? outcomeValue(rule.rule.then[outcome]).text : null;
  const scenarios = accepted(story.scenarios);
  // Scenarios follow the story's present table, so they say nothing about one that an amendment replaces.
  const isBeingAmended = !story.tables.includes(table);
  const shown = isBeingAmended ? [] : compareWithScenarios({ ...story, scenarios }, table).illustrated;
  return [...new Set(meeting.map(({ rule }) => rule))].map((compiled) => {
    const { rule } = compiled;
    const pieces = meeting.filter((piece) => piece.rule === compiled);
    const value = valueOf(pieces[0] as Piece);
    const alike = meeting.filter((piece) => isAlike(valueOf(piece), value)).map((piece) => piece.box);
    const rest = findGaps(box, alike, [], { steps: 100_000 }, 100);
    const isSure = rest.complete && !rest.boxes.some(isReal);
    const isOpen = (at: number): boolean =>
      pieces.some((piece) => !covers(side(piece.box, at), side(box, at)));
    const ids = shown.find((one) => one.rule === rule.id)?.scenarios ?? [];
    return {
      ...refOf(source),
      ...{ rule: rule.id, when: describeCase(table, rule), value, closed: rule.closed },
      needs: isSure ? [] : table.conditions.flatMap(({ name }, at) => (isOpen(at) ? name : [])),
      inForce: standing === 'approved' || standing === 'accepted',
      scenarios: scenarios.flatMap(({ id, gherkin }) =>
        ids.includes(id) ? { id, name: scenarioName(gherkin), gherkin } : [],
      ),
      isBeingAmended,
      language: story.language,
      decided: whoDecided(source, rule),
      approved: null,
    };
  });
}

type Heard = { answer: Answer; member: Member };

const disagree = (a: Heard, b: Heard): boolean =>
  !(a.member.collects && b.member.collects) && !isAlike(a.answer.value, b.answer.value);

function verdictOf(
  heard: Heard[],
  { key }: Subject,
  names: Names,
): Pick<Trial, 'verdict' | 'values' | 'needs'> {
  const speaking = heard.filter(({ answer }) => answer.inForce && answer.value !== null);
  const isSure = ({ answer }: Heard): boolean => answer.needs.length === 0;
  const beats = (winner: Heard, loser: Heard): boolean =>
    winner.answer.story !== loser.answer.story &&
    winnerOf(precedencesBetween(winner.member.source.story, loser.member.source.story, key, names)) ===
      winner.answer.story &&
    disagree(winner, loser);
  const deciders = speaking.filter(isSure);
  const hasPrecedences = speaking.some(({ member }) => member.source.story.questions.length > 0);
  for (const one of hasPrecedences ? speaking : [])
    one.answer.overriddenBy = deciders.find((other) => beats(other, one))?.answer.title;
  const left = speaking.filter(({ answer }) => !answer.overriddenBy);
  const distinct = (all: Heard[]): Heard[] => [
    ...new Map(all.map((one) => [`${one.member.collects} ${one.answer.value}`, one])).values(),
  ];
  // Stories that override each other in a ring leave nobody standing.
  const sure = distinct(deciders.some((one) => left.includes(one)) ? left.filter(isSure) : deciders);
  const values = [
    ...new Map(sure.map(({ answer }) => [outcomeValue(answer.value ?? '').key, answer.value ?? ''])).values(),
  ];
  const isNews = (one: Heard): boolean => !values.some((value) => isAlike(value, one.answer.value));
  const unsure = left.filter((one) => !isSure(one) && isNews(one));
  const needs = [
    ...new Set(unsure.flatMap(({ answer }) => answer.needs.map((name) => names.preferred(name)))),
  ];
  if (needs.length > 0) return { verdict: 'depends', values: [], needs };
  const isTorn = sure.some((one) => sure.some((other) => disagree(one, other)));
  if (isTorn)
    return {
      verdict: 'contradiction',
      values: [...new Set(sure.map(({ answer }) => answer.value ?? ''))],
      needs,
    };
  return { verdict: values.length > 0 ? 'decided' : 'undecided', values, needs };
}

function unknownValues({ members }: Subject, given: Given): string[] {
  return [...given].flatMap(([key, { name, text }]) => {
    const axis = members.map(({ keys, placed }) => placed[keys.indexOf(key)]?.axis).find(Boolean);
    const isUnknown =
      axis?.kind === 'named' &&
      axis.condition.type !== 'boolean' &&
      !axis.open &&
      !axis.values.some((value) => fold(value) === fold(text));
    return isUnknown
      ? `None of these tables lists “${text}” for ${name}. They list ${listInWords(axis.values.slice(0, 12), 'and')}.`
      : [];
  });
}

/** What the backlog says of one case. `conditions` holds a value for some or all of them, by name. */
export function tryCase(subject: Subject, conditions: Record<string, string>, names: Names): Trial {
  const given: Given = new Map();
  for (const [name, text] of Object.entries(conditions)) {
    if (!subject.members.some(({ keys }) => keys.includes(names.keyOf(name)))) {
      const known = subject.members.flatMap(({ source }) =>
        source.table.conditions.map((one) => names.preferred(one.name)),
      );
      const list = [...new Set(known)].slice(0, 20).join(', ') || 'none';
      throw new Failure(
        'invalid-input',
        `“${name}” is no condition of ${subject.name}. Its conditions are: ${list}.`,
      );
    }
    if (text.trim()) given.set(names.keyOf(name), { name, text: text.trim() });
  }
  const faults = new Map<Member, string>();
  const heard = subject.members.flatMap((member): Heard[] => {
    const placed = placeCase(member, given, names);
    if (typeof placed !== 'string')
      return answersOf(member, placed.own, placed.box).map((answer) => ({ answer, member }));
    faults.set(member, placed);
    return [];
  });
  const isRead = (key: string): boolean =>
    subject.members.some((one) => !faults.has(one) && one.keys.includes(key));
  const [fault] = faults.values();
  if (fault && ![...given.keys()].every(isRead)) throw new Failure('invalid-input', fault);
  const notes = [
    ...unknownValues(subject, given),
    ...[...faults].map(([{ source }, text]) => `“${source.title}” is left out. ${text}`),
    ...subject.members.flatMap(({ source, complete, compiled }) =>
      complete && compiled.problems.length === 0
        ? []
        : `Not all of “${source.table.name}” in “${source.title}” could be read, so it may say more.`,
    ),
  ];
  const verdict = verdictOf(heard, subject, names);
  const rank = ({ inForce, overriddenBy, value, needs }: Answer): number =>
    !inForce ? 4 : value === null ? 3 : overriddenBy ? 2 : Math.min(needs.length, 1);
  const answers = heard.map(({ answer }) => answer).sort((a, b) => rank(a) - rank(b));
  return { decision: subject.key, outcome: subject.name, ...verdict, answers, notes };
}

/** The verdict in one sentence. */
export function describeVerdict({ outcome, verdict, values, needs }: Trial): string {
  const quoted = values.map((value) => `“${value}”`);
  if (verdict === 'decided') return `${outcome}: ${listInWords(values, 'and')}`;
  if (verdict === 'depends') return `It depends on ${listInWords(needs, 'and')}`;
  return verdict === 'undecided'
    ? 'Nobody has decided this case'
    : `The rules disagree: ${listInWords(quoted, 'or')}`;
}
