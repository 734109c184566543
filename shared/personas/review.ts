import type { DraftPart } from '../draft/draft-parts';
import type { RestatedRule } from '../rules/restated-rule';
import type { Item } from '../story/item';
import type { Cost, Option } from '../story/question';
import type { ClausePart, Split } from '../story/story';
import type { Table } from '../story/table';
import { byKey } from '../contract/registry';
import { STATEMENT_LISTS, type StatementList } from '../story/item-kinds';

export interface Sourced {
  /** The draft's own words, when the reviewer holds that the draft states this. Code checks it. */
  quote?: string;
  /** The file that `quote` is from, where that is not the draft. */
  source?: string;
  /** The id of the item that this rewords. */
  revises?: string;
  /** The part of the draft that the built-in rules read it from. */
  read?: DraftPart;
  /** The id of the answered question that it follows from. */
  decision?: string;
  /** It cannot be understood without that question. */
  partly?: boolean;
  why?: string;
}

interface Labelled {
  /** The reviewer's own name for it, by which the rest of the same reply can refer to it. */
  label?: string;
}

export interface OfferedQuestion extends Pick<Sourced, 'quote' | 'read' | 'revises'> {
  text: string;
  why: string;
  options: Option[];
  /** An option's number, from 1. */
  recommended?: number;
  reason?: string;
  cost?: Cost;
  countsAsAnswer: string;
  topic: string;
  /** The id of an item or a column. */
  about?: string;
  contradicts?: { source: string; quote: string }[];
  /** In a contradiction, the number of the option that keeps the story's side. */
  keeps?: number;
  /** Locked scenarios by id, each as it would have to read. */
  affects?: { scenario: string; gherkin: string }[];
}

/** What one persona brings to the table, from a model or from the built-in rules, before code has checked it. */
export interface Review extends Record<StatementList, (Sourced & Labelled & { text: string })[]> {
  /** A sentence or two for the conversation. */
  says: string;
  /** The draft's Gherkin language, when it is not the story's yet. */
  language?: string;
  tooVague?: boolean;
  title?: string;
  /** Questions that a source answers. */
  settled?: (Labelled & Record<'question' | 'answer' | 'source' | 'quote' | 'topic', string>)[];
  retire?: { id: string; decision?: string; why: string }[];
  /** What it says the product does today, and the code that it quotes for that. */
  today?: { text: string; file: string; quote: string }[];
  clause: (Sourced & { part: ClausePart; text: string })[];
  scenarios: (Sourced & {
    gherkin: string;
    /** A claim's id or label, or the text of one in this review. */
    claim?: string;
    /** The ids of the columns that it shows. */
    covers?: string[];
  })[];
  /** `claim` is a claim's id; without one it is the feature's. */
  backgrounds: { gherkin: string; claim?: string; why?: string }[];
  rules?: RestatedRule[];
  tables: (Sourced & { table: Omit<Table, keyof Item> })[];
  /** The most consequential first. */
  questions: OfferedQuestion[];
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
