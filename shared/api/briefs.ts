import { z } from 'zod';
import { answerKindSchema } from '../briefs/answer';
import { requestSchema, type Drafted, type Raised } from '../briefs/request';
import { agentFileSchema, authoritiesSchema, type SourceSettings, type Triage } from '../briefs/triage';
import type { Answered, BriefView, Inbox, Preview } from '../briefs/view';
import { command, noInput } from '../contract/command';
import { idSchema } from '../story/item';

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
  /** The briefs in the checkout and on fetched branches. */
  'briefs.list': command<Inbox>()(someStory),
  'briefs.get': command<BriefView>()(oneBrief),
  /** Asks no model and writes nothing. */
  'briefs.preview': command<Preview>()(requestSchema),
  /** Has a model write what the asker left out. Writes nothing. */
  'briefs.draft': command<Drafted>()(requestSchema),
  /** Checks the authorities first. A brief that they settle goes straight to the log. */
  'briefs.raise': command<Raised & { triage: Triage; effects: string[] }>()(
    requestSchema.extend({ offline }),
  ),
  /** Checks the authorities for a brief that is still open. */
  'briefs.triage': command<{ triage: Triage; effects: string[] }>()(oneBrief.extend({ offline })),
  'briefs.answer': command<Answered>()(replySchema),
  /** Records the boxes that were ticked in the checkout's files, and brings their stories in step. */
  'briefs.takeIn': command<{ taken: { brief: string; story: string; effects: string[] }[] }>()(someStory),

  'briefs.settings': command<SourceSettings>()(noInput),
  'briefs.saveSettings': command<SourceSettings>()(
    z.object({ authorities: authoritiesSchema.optional(), backgroundFetch: z.boolean().optional() }),
  ),
  'briefs.addSnippet': command<{ file: string; changed: boolean }>()(z.object({ file: agentFileSchema })),
};
