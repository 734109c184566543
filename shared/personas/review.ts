import type { DraftPart } from '../draft/draft-parts';
import type { Item } from '../story/item';
import type { Option } from '../story/question';
import type { ClausePart, Split } from '../story/story';
import type { Table } from '../story/table';
import { byKey } from '../contract/registry';
import { STATEMENT_LISTS, type StatementList } from '../story/item-kinds';

export interface Sourced {
  /** The draft's own words, when the reviewer holds that the draft states this. Code checks it. */
  quote?: string;
  /** The part of the draft that the built-in rules read it from. */
  read?: DraftPart;
  /** The id of the answered question that it follows from. */
  decision?: string;
  /** It cannot be understood without that question. */
  partly?: boolean;
  why?: string;
}

/** What one persona brings to the table, from a model or from the built-in rules, before code has checked it. */
export interface Review extends Record<StatementList, (Sourced & { text: string })[]> {
  /** A sentence or two for the conversation. */
  says: string;
  /** The draft's Gherkin language, when it is not the story's yet. */
  language?: string;
  clause: (Sourced & { part: ClausePart; text: string })[];
  scenarios: (Sourced & {
    gherkin: string;
    /** A claim's id, or the text of one in this review. */
    claim?: string;
    /** The id of the scenario that this rewords. */
    revises?: string;
  })[];
  /** `claim` is a claim's id; without one it is the feature's. */
  backgrounds: { gherkin: string; claim?: string; why?: string }[];
  tables: (Sourced & { table: Omit<Table, keyof Item> })[];
  /** The most consequential first. */
  questions: (Pick<Sourced, 'quote' | 'read'> & {
    text: string;
    why: string;
    options: Option[];
    countsAsAnswer: string;
    topic: string;
    about?: string;
  })[];
  /** `scenario` is an id, or the name of one in this review; `tighter` is its whole text with a better outcome. */
  doingNothing: { scenario: string; passes: boolean; why: string; tighter?: string }[];
  split: Split['parts'];
}

export function emptyReview(says = ''): Review {
  return {
    says,
    clause: [],
    ...byKey(STATEMENT_LISTS, () => []),
    scenarios: [],
    backgrounds: [],
    tables: [],
    questions: [],
    doingNothing: [],
    split: [],
  };
}
