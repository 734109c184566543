import { contains, isEmpty, meet, type Box, type Budget } from './boxes';
import { isColumnId } from './column';
import { prevails, type Compiled, type CompiledRule } from './compile';
import { findGaps } from './find-gaps';
import { mergeBoxes } from './merge-boxes';
import { indexRules } from './rule-index';

export interface Unspecified {
  /** `blank` is the rule without an outcome that the box lies in. */
  gaps: { box: Box; blank?: CompiledRule }[];
  complete: boolean;
  /** The boxes of the only rules that can overlap, where the search has shown that. */
  crowded?: Set<Box>;
}

function among(compiled: Compiled, rules: CompiledRule[], budget: Budget, limit: number): Unspecified {
  const found: Unspecified = { gaps: [], complete: true };
  const search = (region: Box, covering: CompiledRule[], blank?: CompiledRule): void => {
    const boxes = covering.map(({ box }) => box);
    const gaps = findGaps(region, boxes, compiled.unbroken, budget, Math.max(0, limit - found.gaps.length));
    found.complete &&= gaps.complete;
    if (!blank && gaps.complete) found.crowded = gaps.crowded;
    for (const box of mergeBoxes(gaps.boxes, compiled.unbroken, budget)) found.gaps.push({ box, blank });
  };
  // A rule without an outcome stays open wherever it would be the one to apply.
  const blanks = rules.filter(({ state }) => state === 'blank');
  const meeting = indexRules(compiled.space, blanks.length > 0 ? rules : []);
  for (const blank of blanks) {
    if (!found.complete || budget.steps < 0) return { ...found, complete: false };
    const covers = (other: CompiledRule): boolean =>
      !prevails(compiled, blank, other) &&
      (other.state !== 'blank' || other.at < blank.at || prevails(compiled, other, blank));
    const others = meeting(blank);
    budget.steps -= others.length;
    search(blank.box, others.filter(covers), blank);
  }
  search(compiled.space, rules);
  return found;
}

/** The combinations that no rule decides or closes, as disjoint boxes. */
export function findUnspecified(compiled: Compiled, budget: Budget, limit: number): Unspecified {
  const rules = compiled.rules.filter(({ box }) => !isEmpty(box));
  const isAnswer = ({ rule, state, otherwise }: CompiledRule): boolean =>
    isColumnId(rule.id) && state !== 'blank' && otherwise === 0;
  const answers = rules.filter(isAnswer);
  if (answers.length === 0) return among(compiled, rules, budget, limit);

  // Answering one column must not reshape the others, whose ids people and briefs hold.
  // So the gap is cut up as it was before any answer, and the answered columns are taken out.
  const written = rules.filter((rule) => !isAnswer(rule));
  const before = among(compiled, written, { ...budget }, limit);
  const gaps = before.gaps.filter(
    ({ box, blank }) =>
      !answers.some((answer) => contains(answer.box, box) && !(blank && prevails(compiled, blank, answer))),
  );
  const untouched = gaps.every(({ box }) => !answers.some((answer) => meet(answer.box, box)));
  return before.complete && untouched ? { gaps, complete: true } : among(compiled, rules, budget, limit);
}
