import { keysOf } from '../contract/registry';

export interface ItemKind {
  noun: string;
  /** Stands above a list of them. */
  heading: string;
  /** Tells a person what belongs here. */
  meaning: string;
  /** Accepting one replaces words or makes stories, so it is never accepted along with the rest. */
  alone?: true;
}

/** Single sentences that are approved beside the claims and scenarios, and listed in the hand-off. */
const NOTE_KINDS = {
  outOfScope: {
    noun: 'Out-of-scope decision',
    heading: 'Out of scope',
    meaning: 'What this story deliberately does not do.',
  },
  invariants: {
    noun: 'Invariant',
    heading: 'Invariants',
    meaning: 'What must stay true in operation, whatever happens.',
  },
  setupNotes: {
    noun: 'Set-up note',
    heading: 'Set-up notes',
    meaning: 'What whoever writes the tests must be told.',
  },
};

const KINDS = {
  clause: {
    noun: 'Value clause',
    heading: 'Value clause',
    meaning: 'Who wants the story, what they want, and why.',
    alone: true,
  },
  claims: {
    noun: 'Claim',
    heading: 'Claims',
    meaning: 'One rule that the product must keep, in a sentence that could be checked.',
  },
  ...NOTE_KINDS,
  scenarios: { noun: 'Scenario', heading: 'Scenarios', meaning: 'One example of a claim, in Gherkin.' },
  tables: {
    noun: 'Decision table',
    heading: 'Decision tables',
    meaning: 'Which conditions together lead to which outcome.',
  },
  questions: { noun: 'Question', heading: 'Questions', meaning: 'Something that nobody has decided yet.' },
  context: {
    noun: 'Background information',
    heading: 'Background information',
    meaning: 'What explains the story, and asks for nothing. It is not exported.',
  },
  titles: { noun: 'Title', heading: 'Titles', meaning: 'A name for the story.', alone: true },
  backgrounds: {
    noun: 'Background',
    heading: 'Backgrounds',
    meaning: 'Steps that run before each scenario.',
    alone: true,
  },
  splits: {
    noun: 'Split',
    heading: 'Splits',
    meaning: 'Smaller stories that could take this one’s place.',
    alone: true,
  },
} as const;

/** The name of a list in a story, which is also the kind of the items in it. */
export type ItemList = keyof typeof KINDS;
export type NoteList = keyof typeof NOTE_KINDS;
export type StatementList = 'claims' | NoteList;

export const ITEM_KINDS: Record<ItemList, ItemKind> = KINDS;
export const ITEM_LISTS = keysOf(KINDS);
export const NOTE_LISTS = keysOf(NOTE_KINDS);
export const STATEMENT_LISTS: StatementList[] = ['claims', ...NOTE_LISTS];
