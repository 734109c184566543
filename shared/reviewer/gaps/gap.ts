import type { Sketch } from '../../gherkin/sketch';
import type { Review } from '../../personas/review';
import type { ClausePart } from '../../story/story';
import type { StatementList } from '../../story/item-kinds';
import { capitalised } from '../../text/plain-text';
import { isSentence } from '../grammar';
import type { Subject } from '../subject';

/** What an answer lets a persona propose. */
export interface Consequence {
  clause?: { part: ClausePart; text: string };
  statement?: { list: StatementList; text: string };
  scenario?: Sketch;
  /** A scenario's id, and the outcome to add to it. */
  tighten?: { scenario: string; outcome: string };
}

export type Reasoned = Consequence & { why: string; decision?: string; partly?: boolean };

/** Something that the story's own words leave open, as a question that quotes them. */
export type Gap = Review['questions'][number] & {
  /** It is not worth asking any more, though an answer given earlier still counts. */
  filled?: boolean;
  settle(answer: string): Consequence;
};

export type GapFinder = (subject: Subject) => Gap[];

/** An answer that is a sentence stands alone; "5 MB" needs the label in front. */
export function asClaim(label: string): Gap['settle'] {
  return (answer) => ({
    statement: { list: 'claims', text: capitalised(isSentence(answer) ? answer : `${label}: ${answer}`) },
  });
}
