import { z } from 'zod';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { emptyReview, type Review } from '../../shared/personas/review';
import { newId } from '../../shared/story/ids';
import { byKey } from '../../shared/contract/registry';
import { SEATS, seatSchema } from '../../shared/story/personas';
import { costSchema } from '../../shared/story/question';
import { clausePartSchema } from '../../shared/story/story';
import { conditionSchema } from '../../shared/story/table';
import { rulesField } from './rule-answer';

// Every field is asked for and "" means none: the one shape that all servers can enforce.
// A server that enforces the bounds stops a small model from looping. Passing one is no fault, and nothing is cut.
const needed = (maxLength: number): z.ZodString => z.string().meta({ maxLength });

/** An answer without it is still usable: a chat leaves out what is empty, and a team's own prompts may not mention it. */
function lenient<Schema extends z.ZodType>(schema: Schema, none: unknown): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => (value === '' ? none : (value ?? none)), schema);
}

function list<Entry extends z.ZodType>(entry: Entry, maxItems: number): z.ZodType<z.output<Entry>[]> {
  return lenient(z.array(entry).meta({ maxItems }), []);
}

const words = lenient(needed(60), '');
const text = lenient(needed(400), '');
const passage = lenient(needed(1500), '');
const sentence = needed(400);
const cell = z.preprocess((value) => (typeof value === 'object' ? value : String(value as string)), sentence);

const statement = z.object({
  label: words,
  text: sentence,
  quote: passage,
  source: text,
  decision: words,
  revises: words,
  why: text,
});
const verdict = { why: text, passes: lenient(z.boolean(), false), tighter: passage };
const scenario = z.object({
  gherkin: needed(1500),
  claim: text,
  quote: passage,
  decision: words,
  covers: list(words, 24),
  revises: words,
  why: text,
  doingNothing: lenient(z.object(verdict), {}),
});
const table = z.object({
  revises: words,
  name: text,
  action: text,
  conditions: list(z.object({ name: sentence, type: conditionSchema.shape.type, values: list(cell, 12) }), 6),
  outcomes: list(sentence, 4),
  rules: list(z.object({ when: list(cell, 6), then: list(cell, 4) }), 24),
  why: text,
});
const question = z.object({
  text: sentence,
  why: text,
  cost: lenient(costSchema, 'medium'),
  options: list(z.object({ text: sentence, consequence: text }), 4),
  recommended: lenient(z.coerce.number(), 0),
  reason: text,
  countsAsAnswer: text,
  topic: words,
  about: words,
  quote: text,
  contradicts: list(z.object({ source: sentence, quote: passage }), 3),
  keeps: lenient(z.coerce.number(), 0),
  affects: list(z.object({ scenario: sentence, gherkin: passage }), 6),
  revises: words,
});

const whole = z.object({
  says: lenient(needed(600), ''),
  language: words,
  tooVague: lenient(z.boolean(), false),
  title: text,
  clause: list(z.object({ part: clausePartSchema, text: sentence, why: text }), 3),
  settled: list(
    z.object({ label: words, question: sentence, source: text, quote: passage, answer: text, topic: words }),
    8,
  ),
  claims: list(statement, 16),
  retire: list(z.object({ id: needed(60), decision: words, why: text }), 8),
  outOfScope: list(statement, 6),
  split: list(z.object({ title: text, actor: text, capability: text, benefit: text, gherkin: passage }), 5),
  scenarios: list(scenario, 16),
  doingNothing: list(z.object({ scenario: sentence, ...verdict }), 30),
  backgrounds: list(z.object({ gherkin: passage, claim: words, why: text }), 2),
  rules: rulesField,
  tables: list(table, 2),
  today: list(z.object({ text: sentence, file: text, quote: text }), 6),
  invariants: list(statement, 5),
  setupNotes: list(statement, 5),
  questions: list(question, 10),
});
export type Answer = Partial<z.infer<typeof whole>>;

export const ANSWERS = byKey(
  seatSchema.options,
  (seat): z.ZodType<Answer> =>
    z.object(byKey(SEATS[seat].fields, (field) => whole.shape[field])) as z.ZodType<Answer>,
);

export const repairFields = { gherkin: passage, dispute: text };
export const repairSchema = z.object({
  scenarios: list(z.object({ number: z.number(), ...repairFields }), 24),
});

function tableOf({
  name,
  action,
  conditions,
  outcomes,
  rules,
}: z.infer<typeof table>): Review['tables'][number]['table'] {
  return {
    name: name.trim() || 'Decision table',
    hitPolicy: 'unique',
    action: action.trim() || undefined,
    conditions: conditions.map(({ name, type, values }) => ({
      name,
      type,
      domain:
        type === 'enum' && values.length > 0
          ? values.map((value) => JSON.stringify(value)).join(',')
          : undefined,
    })),
    outcomes: outcomes.map((outcome) => ({ name: outcome })),
    rules: rules.map((rule) => ({ id: newId(), ...rule })),
  };
}

function isWellFormed({ conditions, outcomes, rules }: z.infer<typeof table>): boolean {
  const names = [...conditions.map(({ name }) => name), ...outcomes].map((name) => name.trim().toLowerCase());
  return (
    conditions.length > 0 &&
    outcomes.length > 0 &&
    names.every((name, at) => name && names.indexOf(name) === at) &&
    rules.every(({ when, then }) => when.length === conditions.length && then.length === outcomes.length)
  );
}

export function reviewOf({ tables = [], scenarios = [], ...answer }: Answer): {
  review: Review;
  notes: string[];
} {
  const review: Review = {
    ...emptyReview(),
    ...answer,
    scenarios,
    doingNothing: [
      ...(answer.doingNothing ?? []),
      ...scenarios.map(({ gherkin, doingNothing }) => ({ scenario: scenarioName(gherkin), ...doingNothing })),
    ],
    tables: tables
      .filter(isWellFormed)
      .map((offered) => ({ why: offered.why, revises: offered.revises, table: tableOf(offered) })),
  };
  const notes = tables
    .filter((offered) => !isWellFormed(offered))
    .map(
      ({ name }) =>
        `Its table “${name}” could not be used: the rules do not fit the conditions and outcomes.`,
    );
  return { review, notes };
}
