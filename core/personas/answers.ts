import { z } from 'zod';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { emptyReview, type Review } from '../../shared/personas/review';
import { newId } from '../../shared/story/ids';
import { byKey } from '../../shared/contract/registry';
import { SEATS, seatSchema } from '../../shared/story/personas';
import { clausePartSchema } from '../../shared/story/story';
import { conditionSchema } from '../../shared/story/table';

// Every field is required and "" means none: the one shape that all servers can enforce.
// A server that enforces the bounds stops a small model from looping. Passing one is no fault: the intake trims.
const words = z.string().meta({ maxLength: 60 });
const text = z.string().meta({ maxLength: 400 });
const passage = z.string().meta({ maxLength: 1500 });

function list<Entry extends z.ZodType>(entry: Entry, maxItems: number): z.ZodArray<Entry> {
  return z.array(entry).meta({ maxItems });
}

/** Asked for like any other, but an answer without it is still usable: a team's own prompts may not mention it. */
function lenient<Schema extends z.ZodType>(schema: Schema, none: unknown): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => value ?? none, schema);
}

const decision = lenient(words, '');
const statement = z.object({ text, quote: passage, decision, why: text });
const verdict = { why: text, passes: z.boolean(), tighter: passage };
const scenario = { gherkin: passage, claim: text, quote: passage, decision, revises: words, why: text };
const table = z.object({
  name: text,
  action: text,
  conditions: list(z.object({ name: text, type: conditionSchema.shape.type, values: list(text, 12) }), 6),
  outcomes: list(text, 4),
  rules: list(z.object({ when: list(text, 6), then: list(text, 4) }), 24),
  why: text,
});

const whole = z.object({
  says: z.string().meta({ maxLength: 600 }),
  language: words,
  clause: list(z.object({ part: clausePartSchema, text, why: text }), 3),
  claims: list(statement, 16),
  outOfScope: list(statement, 6),
  split: list(z.object({ title: text, actor: text, capability: text, benefit: text, gherkin: passage }), 5),
  scenarios: list(z.object({ ...scenario, doingNothing: z.object(verdict) }), 16),
  doingNothing: list(z.object({ scenario: text, ...verdict }), 30),
  backgrounds: lenient(list(z.object({ gherkin: passage, claim: words, why: text }), 2), []),
  tables: list(table, 2),
  invariants: list(statement, 5),
  setupNotes: list(statement, 5),
  questions: list(
    z.object({
      text,
      why: text,
      options: list(z.object({ text, consequence: text }), 4),
      countsAsAnswer: text,
      topic: words,
      about: words,
      quote: lenient(text, ''),
    }),
    3,
  ),
});
type Answer = Partial<z.infer<typeof whole>>;

export const ANSWERS = byKey(
  seatSchema.options,
  (seat): z.ZodType<Answer> =>
    z.object(byKey(SEATS[seat].fields, (field) => whole.shape[field])) as z.ZodType<Answer>,
);

export const repairSchema = z.object({
  scenarios: list(z.object({ number: z.number(), gherkin: passage }), 24),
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
    tables: tables.filter(isWellFormed).map((offered) => ({ why: offered.why, table: tableOf(offered) })),
  };
  const notes = tables
    .filter((offered) => !isWellFormed(offered))
    .map(
      ({ name }) =>
        `Its table “${name}” could not be used: the rules do not fit the conditions and outcomes.`,
    );
  return { review, notes };
}
