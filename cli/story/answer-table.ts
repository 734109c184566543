import { Failure } from '../../shared/contract/failure';
import type { Depends } from '../../shared/rules/split-cases';
import type { TableQuestion } from '../../shared/tables/column-questions';
import { inferCondition } from '../../shared/tables/infer-condition';

/** A conflict's two sides are its options, in the order in which `amigos status` numbers them. */
export function winnerOf(question: TableQuestion | undefined, option?: number): string | undefined {
  return question?.kind === 'conflict' && option ? question.sides[option - 1]?.rule.id : undefined;
}

// The first equals sign that is not part of a comparison such as >=.
const CASE = /^(.*?[^<>!=\s])\s*=(.*)$/s;

/** Reads a heading such as “Tier (gold, silver)”, and cases such as “gold=100%” or, to be asked later, “silver”. */
export function readDepends(heading: string, words: string[]): Depends {
  const cases = words.map((word) => {
    const [, when = word, outcome] = CASE.exec(word) ?? [];
    return { when: when.trim(), outcome: outcome?.trim() };
  });
  const condition = inferCondition(
    heading.trim(),
    cases.map(({ when }) => when),
  );
  if (!condition.name) throw new Failure('usage', 'Name the condition: --depends-on "Tier (gold, silver)".');
  return { condition, cases };
}
