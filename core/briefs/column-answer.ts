import { Failure } from '../../shared/contract/failure';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import type { Ground, Origin } from '../../shared/story/item';
import type { Closing } from '../../shared/story/question';
import { columnGround } from '../../shared/tables/column-ground';
import { settleColumn } from '../../shared/tables/settle';
import type { AnswerToApply } from './answer-to-apply';

function sameSource(a: Origin | undefined, b: Origin): boolean {
  if (a?.kind === 'answered' && b.kind === 'answered') return a.by === b.by && a.at === b.at;
  return a?.kind === 'cited' && b.kind === 'cited' && a.file === b.file && a.quote === b.quote;
}

/** Clears the outcome that an answer put in. The rule stays, so that the column keeps its shape and its id. */
export function emptyColumn({ story, origin }: AnswerToApply, column: string): void {
  const made = story.tables.flatMap(({ rules }) => rules).filter((rule) => sameSource(rule.origin, origin));
  const rule = made.find(({ id }) => id === column) ?? (made.length === 1 ? made[0] : undefined);
  if (rule) Object.assign(rule, { then: rule.then.map(() => ''), closed: undefined, origin: undefined });
}

/** Where the table cannot take the answer, the column stays as it is and the effects say why. */
export function fillColumn(
  applying: AnswerToApply,
  column: string,
  kind: Closing,
): { filled?: Ground; effects: string[] } {
  const { story, answer, origin, id } = applying;
  const { text, by, at } = answer;
  for (const table of story.tables) {
    const rule = table.rules.find((one) => one.id === column && sameSource(one.origin, origin));
    if (rule) return { filled: columnGround(table, rule), effects: [] };
  }
  try {
    const settlement = kind === 'answered' ? { kind, outcomes: [text] } : { kind, reason: text };
    const { table, rule, scenario } = settleColumn(story, column, settlement, { by, at }, 'proposed');
    rule.origin = origin;
    const effects = [`The column in “${table.name}” is ${kind === 'answered' ? 'filled' : 'closed'}.`];
    const filled = columnGround(table, rule);
    if (!scenario) return { filled, effects };
    if (!story.scenarios.some((other) => other.id === id('scenario'))) scenario.id = id('scenario');
    scenario.origin = origin;
    return {
      filled,
      effects: [...effects, `The scenario “${scenarioName(scenario.gherkin)}” is proposed.`],
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return {
      effects: [`The answer is recorded, but the table is unchanged. ${error.message}`],
    };
  }
}
