import { z } from 'zod';
import { claimGround } from '../basis/grounds';
import { Failure } from '../contract/failure';
import { newId } from '../story/ids';
import { findItem, idSchema, notRejected, writtenBy, type Stamp } from '../story/item';
import type { Story } from '../story/story';
import { conditionSchema, type Table } from '../story/table';
import { analyseTable } from '../tables/analyse';
import { nameKey, standsAlone } from '../tables/column-merge';
import { ANY_CELL } from '../tables/describe-atoms';
import { quoted } from '../text/plain-text';
import { tablesDeciding } from './gather';

/** Claims as a person restates them. */
export const byHandSchema = z.object({
  decides: z.string().trim().min(1, 'say what is decided'),
  conditions: z.array(conditionSchema).min(1, 'name at least one condition').max(50),
  columns: z
    .array(z.object({ claim: idSchema, when: z.array(z.string()), outcome: z.string() }))
    .min(1, 'pick at least one claim'),
});
export type ByHand = z.infer<typeof byHandSchema>;

/** Adds the table to the story. Claims about a decision that has a table already join that one. */
export function addTableByHand(story: Story, { decides, conditions, columns }: ByHand, stamp: Stamp): string {
  const refuse = (message: string): never => {
    throw new Failure('invalid-input', message);
  };
  if (new Set(conditions.map(({ name }) => nameKey(name))).size < conditions.length)
    refuse('Two conditions have the same name.');
  const claims = columns.map(({ claim }) => findItem(notRejected(story.claims), claim, 'claim'));
  const open = claims.find((_, at) => !columns[at]?.outcome.trim());
  if (open) refuse(`Say which outcome ${quoted(open.text)} gives.`);
  const known = notRejected(tablesDeciding(story, decides)).find(standsAlone);
  const table: Table = {
    ...writtenBy(stamp),
    basis: [...new Set(claims)].map(claimGround),
    ...{ name: decides, hitPolicy: 'any', conditions, outcomes: [{ name: decides }] },
    rules: columns.map(({ claim, when, outcome }) => ({
      ...{ id: newId(), claim },
      when: conditions.map((_, at) => when[at]?.trim() || ANY_CELL),
      then: [outcome.trim()],
    })),
    ofClaims: true,
    addsTo: known?.id,
  };
  const [problem] = analyseTable(table).problems;
  if (problem)
    refuse(problem.message.replace(/^Rule \d+/, () => quoted(claims[(problem.rule ?? 1) - 1]?.text ?? '')));
  story.tables.push(table);
  return known?.id ?? table.id;
}
