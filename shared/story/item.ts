import { z } from 'zod';
import { Failure } from '../contract/failure';
import { ID_PATTERN, newId } from './ids';
import { stored } from './stored';
import { PERSONAS, personaSchema } from './personas';

export const idSchema = z.string().regex(ID_PATTERN, 'an id is 3 to 32 lower-case letters and digits');

/** The `reviewer` of whatever rules produced; any other reviewer is a model's id. */
export const BUILT_IN = 'built-in';

export function reviewerName(reviewer: string): string {
  return reviewer === BUILT_IN ? 'built-in rules' : reviewer;
}

/** Who did something, and when (ISO 8601). */
export const stampSchema = stored({ by: z.string(), at: z.string() });
export type Stamp = z.infer<typeof stampSchema>;

export const originSchema = z.discriminatedUnion('kind', [
  stored({ kind: z.literal('stated'), quote: z.string() }),
  stored({ kind: z.literal('answered'), ...stampSchema.shape, why: z.string().optional() }),
  stored({ kind: z.literal('cited'), file: z.string(), line: z.number().int(), quote: z.string() }),
  stored({
    kind: z.literal('proposed'),
    persona: personaSchema,
    reviewer: z.string(),
    why: z.string().optional(),
    /** The other story whose change calls for it. */
    story: idSchema.optional(),
  }),
]);
export type Origin = z.infer<typeof originSchema>;

/** One thing that an item rests on. */
export const groundSchema = stored({
  /**
   * `dispute` is the answer to a contradiction, in spite of which a person kept the item.
   * `figure` is one that the item repeats, and that has been changed where it was set.
   */
  on: z.enum(['draft', 'clause', 'decision', 'dispute', 'figure', 'claim', 'column', 'scenario', 'source']),
  /** Of the question, claim, column, scenario or whatever set the figure; the part of the value clause; or a source's file. */
  id: z.string().optional(),
  /** The table that the column is in. */
  table: idSchema.optional(),
  /** The title of the other story that the decision is in. */
  elsewhere: z.string().optional(),
  /** How it read at the time. */
  text: z.string(),
  /** The words that introduced it in the draft. */
  under: z.string().optional(),
  /** Of a column's cells, since `text` also holds names, which may change freely. Or of the passage that set a figure. */
  digest: z.string().optional(),
  /** The item does not say all of it, so a decision is still exported, and a passage still unused. */
  partly: z.literal(true).optional(),
});
export type Ground = z.infer<typeof groundSchema>;

/** What every item of a story has. Only accepted items are exported; rejected ones stay, so nobody proposes them again. */
export const itemShape = {
  id: idSchema,
  state: z.enum(['proposed', 'accepted', 'rejected']),
  origin: originSchema,
  basis: z.array(groundSchema).optional(),
  /** What it rested on in the draft under that approval, for when an amendment is discarded. */
  approvedOn: stored({ approval: z.string(), basis: z.array(groundSchema) }).optional(),
  /** No person has written, edited or accepted it, so it follows its basis or is withdrawn with it. */
  follows: z.literal(true).optional(),
  /** A proposal to reword that item. Accepting it replaces the words and keeps the older id. */
  revises: idSchema.optional(),
  /** A proposal to take that statement out of the story. Its text is that statement's. */
  retires: idSchema.optional(),
  decided: stored({ ...stampSchema.shape, why: z.string().optional() }).optional(),
};
export type Item = z.infer<z.ZodObject<typeof itemShape>>;

/** Why an item's earlier words are kept as rejected. */
export const REPLACED = 'Replaced by other wording';

/** Why a stale item stays as it is. */
export const KEPT = 'Kept, though its basis changed';

/** Why a person took out an item whose passage no longer read as it did. */
export const OUTDATED = 'Withdrawn after the draft changed';

/** Starts the `why` of a claim to which code added an exception. */
export const NARROWED = 'Narrowed in the table';

export function isNarrowed({ origin }: Item): boolean {
  return origin.kind === 'answered' && Boolean(origin.why?.startsWith(NARROWED));
}

export function accepted<T extends Item>(items: readonly T[]): T[] {
  return items.filter((item) => item.state === 'accepted');
}

/** Accepted or still proposed. */
export function notRejected<T extends Item>(items: readonly T[]): T[] {
  return items.filter((item) => item.state !== 'rejected');
}

/** Its basis has gone, and it comes back if that does. Nobody rejected it. */
export function isWithdrawn({ state, follows }: Item): boolean {
  return state === 'rejected' && follows === true;
}

export function describeOrigin(origin: Origin): string {
  switch (origin.kind) {
    case 'stated':
      return 'Stated in the draft';
    case 'answered':
      return `By ${origin.by}`;
    case 'cited':
      return `Cited from ${origin.file}:${origin.line}`;
    case 'proposed':
      return `Proposed by ${PERSONAS[origin.persona].name} (${reviewerName(origin.reviewer)})`;
  }
}

/** The fields of an item that a person just wrote. */
export function writtenBy(stamp: Stamp): Item {
  return { id: newId(), state: 'accepted', origin: { kind: 'answered', ...stamp } };
}

export function findItem<T extends Item>(items: readonly T[], id: string, noun = 'item'): T {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new Failure('not-found', `This story has no ${noun} with the id ${id}.`);
  return item;
}
