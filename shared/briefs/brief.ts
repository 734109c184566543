import { z } from 'zod';
import { idSchema } from '../story/item';

export const BRIEF_FORMAT = 1;

/** The eight sections, in their order. */
export const SECTIONS = {
  context: 'Context',
  sources: 'Source artifacts',
  ambiguity: 'Ambiguity statement',
  blocks: 'Why it blocks',
  options: 'Options considered',
  recommendation: 'Recommendation',
  question: 'Question to reviewer',
  outOfScope: 'Out of scope',
} as const;
export type Section = keyof typeof SECTIONS;
export type ProseSection = Exclude<Section, 'options' | 'question'>;

export const addresseeSchema = z.enum(['developer', 'owner']);
export type Addressee = z.infer<typeof addresseeSchema>;

const subjectSchema = z.strictObject({
  kind: z.enum(['question', 'column', 'scenario']),
  id: z.string().min(1),
});
export type Subject = z.infer<typeof subjectSchema>;

export const headerSchema = z.object({
  format: z.literal(BRIEF_FORMAT),
  id: idSchema,
  story: idSchema,
  to: addresseeSchema,
  by: z.string(),
  at: z.string().refine((at) => !Number.isNaN(Date.parse(at)), 'expected a date such as 2026-03-02T09:00Z'),
  /** The asker cannot go on without the answer. */
  blocking: z.boolean().default(true),
  about: subjectSchema.optional(),
  /** A digest of the scenario that it is about, as it stood, so that an answer never overwrites a later edit. */
  basis: z.string().optional(),
  /** The Gherkin of an option is a new scenario, which choosing that option accepts. */
  adds: z.literal(true).optional(),
  draftedBy: z.string().optional(),
});
export type BriefHeader = z.infer<typeof headerSchema>;

export interface BriefOption {
  number: number;
  text: string;
  consequence: string;
  /** The scenario that follows from it; in a brief about a scenario, that scenario's new text. */
  gherkin?: string;
  ticked: boolean;
  /** What whoever ticked it wrote below it. */
  why?: string;
}

export interface Brief extends BriefHeader {
  /** Markdown. */
  prose: Record<ProseSection, string>;
  options: BriefOption[];
  question: string;
  /** Markdown that somebody added outside the eight sections. */
  notes: string;
}
