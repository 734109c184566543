import { z } from 'zod';
import { addresseeSchema } from './brief';
import type { BriefFlag } from './flags';

const words = z.string().trim().optional();

const askedOptionSchema = z.object({
  text: z.string().trim().min(1, 'an option needs some text'),
  consequence: words,
  gherkin: z.string().optional(),
});
export type AskedOption = z.infer<typeof askedOptionSchema>;

/** What the asker says. Whatever is left out is filled from the story. */
export const requestSchema = z.object({
  story: z.string().min(1),
  /** The id of a question, an unspecified column or a scenario. */
  about: words,
  question: words,
  options: z.array(askedOptionSchema).default([]),
  /** New text for the scenario in `about`. The first option adopts it. */
  change: z.string().optional(),
  /** A new scenario. The first option adds it, beside the scenario in `about` if that names one. */
  scenario: z.string().optional(),
  to: addresseeSchema.default('owner'),
  blocking: z.boolean().default(true),
  context: words,
  ambiguity: words,
  blocks: words,
  recommendation: words,
  outOfScope: words,
  /** The model that wrote some of these words. */
  draftedBy: words,
  as: words,
});
export type BriefRequest = z.output<typeof requestSchema>;
export type BriefRequestInput = z.input<typeof requestSchema>;

/** The options of a brief that proposes Gherkin, where the asker words none. */
export const PROPOSAL_OPTIONS = {
  change: ['Change the scenario as proposed', 'Keep the scenario as it is'],
  scenario: ['Add the scenario as proposed', 'Leave this scenario out'],
} as const;

/** Which of the two a request proposes, if any. */
export function proposalIn({ change, scenario }: BriefRequest): keyof typeof PROPOSAL_OPTIONS | undefined {
  if (scenario !== undefined) return 'scenario';
  return change === undefined ? undefined : 'change';
}

export type Drafted = Pick<
  BriefRequest,
  'question' | 'options' | 'context' | 'ambiguity' | 'blocks' | 'recommendation' | 'outOfScope' | 'draftedBy'
>;

export interface Raised {
  id: string;
  story: string;
  file: string;
  flags: BriefFlag[];
}
