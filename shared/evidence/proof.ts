import { z } from 'zod';
import { idSchema, stampSchema } from '../story/item';
import { guardMarkSchema } from './guard-mark';

export const EVIDENCE_FORMAT = 1;

/** `passing` is for a green scenario that had no broken build to be compared with. */
const verdictSchema = z.enum([
  'detects',
  'red-elsewhere',
  'vacuous',
  'mirror',
  'failing',
  'inconclusive',
  'passing',
]);
export type Verdict = z.infer<typeof verdictSchema>;

/** How one scenario, with all of its Examples rows, fared on one build. */
const runResultSchema = z.object({
  status: z.enum(['passed', 'failed', 'undefined', 'broken-setup', 'timed-out', 'not-run']),
  /** The step at which it stopped. */
  step: z.string().optional(),
  line: z.number().optional(),
  /** Whether that is the step that should notice: the one named in advance, or else an outcome step. */
  expected: z.boolean().optional(),
  output: z.array(z.string()).optional(),
});
export type RunResult = z.infer<typeof runResultSchema>;

const pairingSchema = z.object({ verdict: verdictSchema, outcome: runResultSchema });

const changeSchema = z.object({
  step: z.string(),
  value: z.string(),
  changedTo: z.string(),
  /** Where the value is written: in the step, its table or doc string, or an Examples row. */
  line: z.number(),
});
export type ValueChange = z.infer<typeof changeSchema>;

const mutationSchema = z.object({
  killed: z.number(),
  /** Changes that show nothing: the step became undefined, or the copy did not run cleanly. */
  inconclusive: z.array(changeSchema.extend({ why: z.string() })),
});

const placed = { name: z.string(), file: z.string(), line: z.number(), current: runResultSchema };

const scenarioProofSchema = z.object({
  id: idSchema,
  ...placed,
  story: idSchema,
  claim: z.string().nullable(),
  /** The approved text's. Null when the text that ran was another. */
  hash: z.string().nullable(),
  verdict: verdictSchema,
  /** With this, `vacuous` against the base is no failure. */
  guard: guardMarkSchema.optional(),
  base: pairingSchema.optional(),
  faults: z.array(pairingSchema.extend({ name: z.string() })).default([]),
  /** Absent unless its values were changed. */
  mutation: mutationSchema.optional(),
  survivors: z.array(changeSchema),
});
export type ScenarioProof = z.infer<typeof scenarioProofSchema>;

/** A scenario that ran alongside those under test. One that belongs to no story has no id. */
const bystanderSchema = z.object({
  id: idSchema.nullable(),
  ...placed,
  hash: z.string().nullable(),
  /** `failing` when nothing shows whether it passed before. */
  state: z.enum(['passing', 'new-failure', 'failed-before', 'failing', 'not-run']),
});
export type Bystander = z.infer<typeof bystanderSchema>;

const faultSchema = z.object({
  name: z.string(),
  changedFiles: z.array(z.string()),
  /** False when the patch did not apply, or when it or the current code gave no report. */
  ran: z.boolean(),
  noticedBy: z.array(
    z.object({ scenario: idSchema, name: z.string(), story: idSchema, claim: z.string().nullable() }),
  ),
});
/** A patch that broke the product on purpose. Each `claim` is the claim's text. */
export type Fault = z.infer<typeof faultSchema>;

const runSchema = z.object({
  build: z.enum(['current', 'base', 'fault', 'mutants']),
  /** The ref, the patch or the batch. */
  name: z.string().optional(),
  purpose: z.enum(['setup', 'scenarios']),
  command: z.string(),
  /** Null when it was stopped. */
  exitCode: z.number().nullable(),
  timedOut: z.boolean(),
  /** Whether the runner left a whole report. A set-up command leaves none. */
  reported: z.boolean().optional(),
  seconds: z.number(),
  output: z.array(z.string()),
});
export type Run = z.infer<typeof runSchema>;

const codeSchema = z.object({
  commit: z.string().nullable(),
  /** Of every file but the specs and the feature files. */
  fingerprint: z.string(),
  uncommitted: z.array(z.string()),
  /** An imported report did not say what it ran on, so this is the code at the time of the import. */
  assumed: z.boolean().optional(),
});
export type CodeState = z.infer<typeof codeSchema>;

/** What one `amigos prove`, or one imported report, measured. */
export const proofSchema = z.object({
  format: z.literal(EVIDENCE_FORMAT),
  id: idSchema,
  ...stampSchema.shape,
  /** The file that it was imported from. */
  imported: z.string().optional(),
  ok: z.boolean(),
  code: codeSchema,
  base: z
    .object({
      ref: z.string(),
      commit: z.string(),
      /** What differs between the two builds. */
      changedFiles: z.array(z.string()),
      /** Step code that changed too, and that the old build was given in its present form. */
      stepCode: z.array(z.string()),
    })
    .optional(),
  scenarios: z.array(scenarioProofSchema),
  envelope: z.array(bystanderSchema),
  faults: z.array(faultSchema),
  runs: z.array(runSchema),
  /** What could not run. */
  errors: z.array(z.string()),
  /** What the exit status does not tell, such as that nothing was proved. */
  notices: z.array(z.string()).default([]),
});
export type Proof = z.infer<typeof proofSchema>;
