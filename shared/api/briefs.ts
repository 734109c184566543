import { z } from 'zod';
import { answerKindSchema } from '../briefs/answer';
import type { Found, HandOff } from '../briefs/hand-off';
import { requestSchema, type Drafted, type Raised } from '../briefs/request';
import { agentFileSchema, authoritiesSchema, type SourceSettings, type Triage } from '../briefs/triage';
import type { Answered, BriefView, Inbox, Preview } from '../briefs/view';
import { command, noInput } from '../contract/command';
import { idSchema } from '../story/item';
import { storyRef } from './story';

const words = z.string().trim().optional();
const someStory = z.object({ story: z.string().min(1).optional() });
/** A brief's id, the start of it, or its file. */
const oneBrief = z.object({ brief: z.string().trim().min(1) });
const offline = z.boolean().default(false);

const replySchema = oneBrief.extend({
  kind: answerKindSchema.default('answered'),
  option: z.number().int().optional(),
  /** An answer in one's own words, or the reason for closing the brief without one. */
  text: words,
  why: words,
  /** The answers that this one takes the place of. Any other that differs makes a disagreement. */
  replaces: z.array(idSchema).default([]),
  as: words,
});
export type Reply = z.output<typeof replySchema>;

export const briefsCommands = {
  'briefs.list': command<Inbox>(
    'anyone',
    'Lists the briefs in the checkout and on fetched branches.',
  )(someStory),
  'briefs.get': command<BriefView>('anyone', 'Reads one brief, with its answers.')(oneBrief),
  'briefs.preview': command<Preview>(
    'anyone',
    'Shows a brief before it is raised. Asks no model and writes nothing.',
  )(requestSchema),
  'briefs.draft': command<Drafted>(
    'anyone',
    'Has a model write what the asker left out. Writes nothing.',
  )(requestSchema),
  'briefs.raise': command<Raised & { triage: Triage; effects: string[] }>(
    'anyone',
    'Raises a brief. A person’s goes straight to the log if the authorities settle it; an agent’s always waits.',
  )(requestSchema.extend({ offline })),
  'briefs.triage': command<{ triage: Triage; effects: string[] }>(
    'person',
    'Checks the authorities for a brief that is still open, and closes it if they settle it.',
  )(oneBrief.extend({ offline })),
  'briefs.answer': command<Answered>(
    'person',
    'Answers a brief, or closes it without an answer.',
  )(replySchema),
  'briefs.takeIn': command<{ taken: { brief: string; story: string; effects: string[] }[] }>(
    'person',
    'Records the boxes that were ticked in the checkout’s files, and brings their stories in step.',
  )(someStory),

  'briefs.toBuild': command<string[]>(
    'anyone',
    'Lists the ids of the approved stories that show a sign of not being built.',
  )(noInput),
  'briefs.handOff': command<HandOff>(
    'anyone',
    'Gives an approved story’s hand-off, with which of its steps have code.',
  )(z.object({ story: storyRef })),
  'briefs.search': command<Found>(
    'anyone',
    'Searches the decisions, the authorities and the locked scenarios.',
  )(z.object({ query: z.string().trim().min(1).max(2000) })),

  'briefs.settings': command<SourceSettings>(
    'anyone',
    'Reads the authorities and the fetch setting.',
  )(noInput),
  'briefs.saveSettings': command<SourceSettings>(
    'person',
    'Changes the authorities or the fetch setting.',
  )(z.object({ authorities: authoritiesSchema.optional(), backgroundFetch: z.boolean().optional() })),
  'briefs.addSnippet': command<{ file: string; changed: boolean }>(
    'person',
    'Adds the working rules to an agent’s instruction file.',
  )(z.object({ file: agentFileSchema })),
};
