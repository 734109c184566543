import { isDecision } from '../story/decisions';
import type { Stamp } from '../story/item';
import { isUndecided, type Question } from '../story/question';
import type { Story } from '../story/story';
import { digest } from '../tables/digest';
import { inSentence } from '../tables/wording';
import { plainly } from '../text/plain-text';
import type { Names } from './names';
import type { StoryTable } from './story-table';
import type { Subject } from './subject';

/** A story's decision on whose word counts, where it and another disagree on one outcome. */
export interface Precedence extends Stamp {
  winner: string;
  loser: string;
  /** The story that holds the decision, and the question's id there. */
  story: string;
  question: string;
}

// It is stored as an ordinary decision, so it is approved, exported, changed and reopened like any other.
const TOPIC = /^precedence: (\w+) (.+)$/s;

function questionsAbout(story: Story, other: string, key: string, names: Names): Question[] {
  return story.questions.filter(({ topic = '' }) => {
    const [, named, outcome = ''] = TOPIC.exec(topic) ?? [];
    return named === other && names.keyOf(outcome) === key;
  });
}

/** The id of the question by which `story` settles, or would settle, its differences with `other`. */
export function precedenceId(story: Story, other: string, key: string, names: Names): string {
  return questionsAbout(story, other, key, names)[0]?.id ?? `p${digest(`${story.id} ${other} ${key}`)}`;
}

function heldBy(story: Story, other: string, key: string, names: Names): Precedence[] {
  return questionsAbout(story, other, key, names)
    .filter(isDecision)
    .flatMap(({ id, options, resolution: { kind, text, by, at } }) => {
      // An answer in other words names no winner that code could act on.
      const chosen =
        kind === 'answered' ? options.findIndex((one) => plainly(one.text) === plainly(text)) : -1;
      if (chosen < 0) return [];
      const [winner, loser] = chosen === 0 ? [story.id, other] : [other, story.id];
      return { winner, loser, story: story.id, question: id, by, at };
    });
}

/** What either story has decided. Two that name different winners settle nothing. */
export function precedencesBetween(one: Story, other: Story, key: string, names: Names): Precedence[] {
  return [...heldBy(one, other.id, key, names), ...heldBy(other, one.id, key, names)];
}

/** Those that the subject's stories hold about each other. */
export function precedencesIn({ key, members }: Subject, names: Names): Precedence[] {
  const stories = new Map(members.map(({ source: { story } }) => [story.id, story]));
  return [...stories.values()].flatMap((story) => {
    const others = new Set(story.questions.map(({ topic = '' }) => TOPIC.exec(topic)?.[1] ?? ''));
    return [...others].flatMap((other) => (stories.has(other) ? heldBy(story, other, key, names) : []));
  });
}

export function winnerOf(precedences: Precedence[]): string | undefined {
  const [first] = precedences;
  return precedences.every(({ winner }) => winner === first?.winner) ? first?.winner : undefined;
}

/** A precedence that was reopened asks nothing once a table is narrowed. False if the story had none. */
export function dropOpenPrecedence(
  story: Story,
  other: string,
  key: string,
  names: Names,
  stamp: Stamp,
): boolean {
  const open = questionsAbout(story, other, key, names).filter(isUndecided);
  for (const question of open)
    Object.assign(question, {
      state: 'rejected',
      decided: { ...stamp, why: 'Settled by narrowing a table' },
    });
  return open.length > 0;
}

/** Records the decision in `story`, in place of an earlier one. */
export function decidePrecedence(
  story: Story,
  other: StoryTable,
  { subject, names, wins, why }: { subject: Subject; names: Names; wins: boolean; why?: string },
  stamp: Stamp,
): void {
  const id = precedenceId(story, other.story.id, subject.key, names);
  const ours = { text: 'This story takes precedence' };
  const theirs = { text: `“${other.title}” takes precedence` };
  const question: Question = {
    id,
    state: 'accepted',
    origin: { kind: 'answered', ...stamp },
    text: `Which applies where this story and “${other.title}” disagree on ${inSentence(subject.name)}?`,
    options: [ours, theirs],
    topic: `precedence: ${other.story.id} ${subject.name}`,
    resolution: { kind: 'answered', text: (wins ? ours : theirs).text, ...stamp, ...(why && { why }) },
  };
  const earlier = questionsAbout(story, other.story.id, subject.key, names);
  story.questions = [...story.questions.filter((one) => !earlier.includes(one)), question];
}
