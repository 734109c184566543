import { z } from 'zod';
import { command, noInput } from '../contract/command';
import type { StoryView } from '../status/view';
import { BUILT_IN, idSchema } from '../story/item';
import { personaSchema, seatSchema, type Seat } from '../story/personas';
import { providerSchema } from '../story/providers';
import { modelSettingsSchema, type ListedModel, type ModelStatus, type SentRequest } from '../story/models';
import type { Clause } from '../story/read-clause';
import type { Story } from '../story/story';
import type { Turn } from '../story/turn';
import { storyRef } from './story';

export type RoundProgress = { seat: Seat } & (
  | { type: 'started'; reviewer: string }
  | { type: 'sent'; request: SentRequest }
  /** The answer so far: what it says, and the first line of each item. */
  | { type: 'writing'; says: string; items: string[] }
  /** A retry or a repair is under way. */
  | { type: 'notice'; message: string }
  /** `turn` is null when the seat had nothing to do. */
  | { type: 'finished'; turn: Turn | null }
);

export interface Round {
  story: Story;
  title: string;
  clause: Clause;
  /** Of the seats that were asked, without repeats. */
  reviewers: string[];
  turns: Turn[];
}

export interface RoundRequest {
  /** One self-contained text for any chat. Null when no seat has anything to do. */
  request: string | null;
  seats: Seat[];
  /** Files to attach to the chat by hand. */
  pictures: string[];
}

export interface AnsweredRound extends Round {
  /** A short second message about faults that the chat can mend. Its reply goes to `personas.answer` too. */
  followUp: string | null;
}

const reply = z.string().trim().min(1, 'needs some text').max(20_000).optional();

/** The item that `reply` is about. */
const about = idSchema.optional();

export const personasCommands = {
  /** Each one's work is saved before the next starts, so running it again resumes. */
  'personas.refine': command<Round, RoundProgress>(
    'anyone',
    'Has the personas review a story, in order.',
  )(
    z.object({
      story: storyRef,
      seats: z.array(seatSchema).min(1).default(personaSchema.options),
      reply,
      about,
      offline: z.boolean().default(false),
      /** Asks a model even if nothing has changed since its last turn. */
      again: z.boolean().default(false),
    }),
  ),
  'personas.ask': command<RoundRequest>(
    'anyone',
    'Writes one request for a whole round, to carry to any model.',
  )(
    z.object({
      story: storyRef,
      seats: z.array(seatSchema).min(1).default(personaSchema.options),
      reply,
      about,
      again: z.boolean().default(false),
    }),
  ),
  /** A reply that cannot be used changes nothing, and fails as `unusable-answer`. One that was taken before gives no turns. */
  'personas.answer': command<AnsweredRound>(
    'anyone',
    'Takes in a model’s reply to that request.',
  )(
    z.object({
      story: storyRef,
      text: z.string().max(1_000_000, 'a reply has at most 1,000,000 characters'),
      reviewer: z
        .string()
        .trim()
        .min(1, 'needs the name of whoever answered')
        .max(100)
        .refine((name) => name !== BUILT_IN, 'that name is kept for the built-in rules'),
    }),
  ),
  /** Without `scenario`, all of them. */
  'personas.amend': command<StoryView>(
    'person',
    'Proposes a question’s amendments in the stories whose locked scenarios it affects.',
  )(z.object({ story: storyRef, question: idSchema, scenario: idSchema.optional() })),
  /** Null when the built-in rules would answer. */
  'personas.preview': command<SentRequest | null>(
    'anyone',
    'Shows what asking a seat would send to its model.',
  )(z.object({ story: storyRef, seat: seatSchema, reply, about })),
  'personas.status': command<ModelStatus>(
    'anyone',
    'Says which model each seat runs on. It gives no key.',
  )(noInput),
  'personas.configure': command<ModelStatus>(
    'person',
    'Changes the user’s model settings.',
  )(modelSettingsSchema),
  /** Null removes the key. */
  'personas.setKey': command<ModelStatus>(
    'person',
    'Stores a provider’s key.',
  )(
    z.object({
      provider: providerSchema,
      key: z
        .string()
        .trim()
        .regex(/^[!-~]+$/, 'a key is one word of plain letters, digits and punctuation; paste it again')
        .nullable(),
    }),
  ),
  'personas.listModels': command<ListedModel[]>(
    'person',
    'Lists a provider’s models, which also tests the address and the key.',
  )(z.object({ provider: providerSchema })),
};
