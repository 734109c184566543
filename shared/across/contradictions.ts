import type { Blocker } from '../story/blocker';
import type { Region } from '../tables/column';
import { inSentence } from '../tables/wording';
import { compare, regionOf, sidesOf, type Clash } from './clashes';
import type { Names } from './names';
import { precedenceId, precedencesBetween, winnerOf } from './precedence';
import { isAccepted, refOf, type TableRef } from './story-table';
import type { Member, Ruling, Subject } from './subject';

export interface Party extends TableRef {
  /** The id under which this story settles it. */
  contradiction: string;
  /** The outcome's place in the table. */
  outcome: number;
  /** The column, by id and by its 1-based number, and what it gives. */
  rule: string;
  column: number;
  value: string;
  /** The contradiction keeps this story from being ready. */
  blocked: boolean;
}

/** Cases in which one column of each story disagrees with the other. */
export interface DisputedCase extends Pick<Region, 'situation' | 'example'> {
  /** In the order of the parties. */
  values: [string, string];
}

/** Two stories that give one case different outcomes. The region is that of the first such pair of columns. */
export interface Contradiction extends Omit<Region, 'cells'> {
  /** In the first story. It stays the same while the two disagree on this outcome. */
  id: string;
  decision: string;
  outcome: string;
  parties: [Party, Party];
  /** All that settling it settles, starting with the region above. */
  cases: DisputedCase[];
  /** There are more than `MOST_CASES`. */
  hasMore: boolean;
  /** Each story's decision names another winner. */
  disputed: boolean;
  /** The story whose amendment settles it, once that is approved. */
  awaitsApproval?: string;
}

export interface Found {
  contradictions: Contradiction[];
  /** What could not be compared, in sentences. */
  leftOut: string[];
}

/** For one story and outcome. Those that remain come forward as these are settled. */
export const MOST_CONTRADICTIONS = 20;

/** As many as narrowing can take out. */
export const MOST_CASES = 100;
const MOST_IN_A_SENTENCE = 5;

/** Nothing approved is ever held up, and a mere proposal holds up no other story. */
const isBlocked = (member: Member, by: Member): boolean =>
  member.source.standing !== 'approved' && isAccepted(by.source);

/** The pairs of tables by which a story can disagree with another, those that block it first. */
function pairsBetween(ours: Member[], theirs: Member[]): [Member, Member][] {
  const pairs: [Member, Member][] = [];
  for (const own of ours)
    for (const other of theirs) {
      if (isBlocked(own, other)) pairs.unshift([own, other]);
      else if (isAccepted(own.source) || isAccepted(other.source)) pairs.push([own, other]);
    }
  return pairs;
}

const byStories = new WeakMap<Subject, Map<string, Member[]>>();

export function membersByStory(subject: Subject): Map<string, Member[]> {
  let stories = byStories.get(subject);
  if (stories) return stories;
  byStories.set(subject, (stories = new Map<string, Member[]>()));
  for (const member of subject.members)
    stories.set(member.source.story.id, [...(stories.get(member.source.story.id) ?? []), member]);
  return stories;
}

function regionOfClash([own, other]: [Member, Member], clash: Clash, names: Names): Region {
  const sides = sidesOf(own, other, clash).map((one) => ({
    ...one,
    condition: { ...one.condition, name: names.preferred(one.condition.name) },
  }));
  return regionOf(own, sides);
}

/** An amendment's table repeats most cases of the approved one, so each is taken once. */
function casesOf(pairs: [Member, Member][], names: Names): Pick<Contradiction, 'cases' | 'hasMore'> {
  const cases = new Map<string, DisputedCase>();
  let hasMore = false;
  for (const pair of new Set(pairs)) {
    const { clashes, incomparable } = compare(...pair, MOST_CASES + 1);
    if (incomparable) continue;
    hasMore ||= clashes.length > MOST_CASES;
    for (const clash of clashes) {
      const { situation, example } = regionOfClash(pair, clash, names);
      const values: DisputedCase['values'] = [clash[0].value.text, clash[1].value.text];
      cases.set([situation, ...values].join('\n'), { situation, example, values });
    }
  }
  return { cases: [...cases.values()].slice(0, MOST_CASES), hasMore: hasMore || cases.size > MOST_CASES };
}

function describe(
  subject: Subject,
  [own, other]: [Member, Member],
  clash: Clash,
  names: Names,
): Omit<Contradiction, 'disputed' | 'cases' | 'hasMore'> {
  const party = (member: Member, { rule, value }: Ruling, by: Member): Party => ({
    ...refOf(member.source),
    contradiction: precedenceId(member.source.story, by.source.story.id, subject.key, names),
    outcome: member.outcome,
    ...{ rule: rule.rule.id, column: rule.at + 1, value: value.text },
    blocked: isBlocked(member, by),
  });
  const { when, example, situation } = regionOfClash([own, other], clash, names);
  return {
    id: precedenceId(own.source.story, other.source.story.id, subject.key, names),
    ...{ decision: subject.key, outcome: subject.name, when, example, situation },
    parties: [party(own, clash[0], other), party(other, clash[1], own)],
  };
}

/** The story that has moved on from its approval, if the two agree as they are written now. */
function amendedAway(ours: Member[], theirs: Member[]): string | undefined {
  const isPresent = ({ source }: Member): boolean => source.story.tables.includes(source.table);
  const replaced = [...theirs, ...ours].find((member) => !isPresent(member));
  const pairs = replaced ? pairsBetween(ours.filter(isPresent), theirs.filter(isPresent)) : [];
  return pairs.some(([own, other]) => compare(own, other).clashes.length > 0)
    ? undefined
    : replaced?.source.story.id;
}

/** Where one story disagrees with others on this subject, once for each of them. `among` narrows the others. */
export function contradictionsOf(
  subject: Subject,
  story: string,
  names: Names,
  among: (own: Member, other: Member) => boolean = () => true,
): Found {
  const stories = membersByStory(subject);
  const ours = stories.get(story) ?? [];
  const found: Found = { contradictions: [], leftOut: [] };
  if (stories.size > 1)
    for (const { source } of ours.filter(({ complete }) => !complete))
      found.leftOut.push(
        `“${source.table.name}” in “${source.title}” is too large to compare with other stories.`,
      );

  for (const [id, theirs] of stories) {
    if (id === story) continue;
    const pairs = pairsBetween(ours, theirs);
    for (const pair of pairs) {
      const [own, other] = pair;
      if (!among(own, other)) continue;
      const { clashes, incomparable, complete } = compare(own, other);
      if (complete && !clashes[0]) continue;
      const precedences = precedencesBetween(own.source.story, other.source.story, subject.key, names);
      if (winnerOf(precedences)) break;
      const both = `“${own.source.title}” and “${other.source.title}”`;
      if (found.contradictions.length === MOST_CONTRADICTIONS) {
        found.leftOut.push(
          `“${own.source.title}” may contradict more stories than the ${MOST_CONTRADICTIONS} that are listed.`,
        );
        return found;
      }
      if (clashes[0] && !incomparable) {
        found.contradictions.push({
          ...describe(subject, pair, clashes[0], names),
          ...casesOf([pair, ...pairs], names),
          disputed: precedences.length > 0,
          awaitsApproval: amendedAway(ours, theirs),
        });
        break;
      }
      if (found.leftOut.length < MOST_CONTRADICTIONS)
        found.leftOut.push(
          complete
            ? `${both} may disagree on ${inSentence(subject.name)}, but give “${incomparable}” types or units that cannot be compared.`
            : `The tables of ${both} are too large to compare with each other.`,
        );
    }
  }
  return found;
}

/** Every contradiction that a story of the subject has with a later one, so each once. */
export function contradictionsFrom(subject: Subject, story: string, names: Names): Found {
  return contradictionsOf(subject, story, names, (_, other) => other.source.story.id > story);
}

export function describeContradiction(
  { outcome, situation, parties: [own, other] }: Contradiction,
  ours = `“${own.title}”`,
): string {
  const when = situation ? ` when ${situation}` : '';
  return `${ours} and “${other.title}” disagree on ${inSentence(outcome)}${when}: “${own.value}” or “${other.value}”?`;
}

/** The cases after the first, a sentence each. */
export function furtherCases({ cases, hasMore }: Contradiction, most = MOST_CASES): string[] {
  const lines = cases
    .slice(1, most)
    .map(
      ({ situation, values }) =>
        `Also${situation && ` when ${situation}`}: “${values[0]}” or “${values[1]}”?`,
    );
  if (hasMore) return [...lines, `There are over ${MOST_CASES} such cases.`];
  return cases.length > most ? [...lines, `The Rules screen lists all ${cases.length} cases.`] : lines;
}

/** What keeps the story from being ready, of all that it disagrees on. */
export function blockersIn(subject: Subject, story: string, names: Names): Blocker[] {
  if (
    membersByStory(subject)
      .get(story)
      ?.every(({ source }) => source.standing === 'approved')
  )
    return [];
  return contradictionsOf(subject, story, names, isBlocked).contradictions.map((contradiction) => ({
    kind: 'conflict',
    message: [
      describeContradiction(contradiction, 'This story'),
      ...furtherCases(contradiction, MOST_IN_A_SENTENCE),
    ].join(' '),
    item: contradiction.id,
    table: contradiction.parties[0].table,
    against: contradiction.parties[1].story,
    waitsFor: 'owner',
  }));
}
