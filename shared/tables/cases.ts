import { covers } from './atoms';
import { isEmpty, side, type Box } from './boxes';
import { hidingRules, type Compiled, type CompiledRule } from './compile';
import { describeAtoms, type Value } from './describe-atoms';
import { findGaps } from './find-gaps';
import { mergeBoxes } from './merge-boxes';

const MOST_PIECES = 12;
const MOST_IRRELEVANT_VALUES = 3;

/** Few cases that between them hold each listed value of the box and both ends of each of its ranges. */
export function casesIn({ axes }: Compiled, box: Box): Value[][] {
  const samples = axes.map((axis, at) => {
    const all = describeAtoms(axis, side(box, at)).samples;
    return covers(side(box, at), axis.all) ? all.slice(0, MOST_IRRELEVANT_VALUES) : all;
  });
  const count = Math.max(1, ...samples.map(({ length }) => length));
  return Array.from({ length: count }, (_, row) =>
    samples.map((values) => values[row % values.length] as Value),
  );
}

/** Cases to which this rule really applies: none that another rule takes from it. */
export function casesOf(compiled: Compiled, rule: CompiledRule): Value[][] {
  if (isEmpty(rule.box)) return [];
  const budget = { steps: 100_000 };
  const hiding = hidingRules(compiled, rule).map(({ box }) => box);
  const { boxes } = findGaps(rule.box, hiding, compiled.unbroken, budget, 500);
  return mergeBoxes(boxes, compiled.unbroken, budget)
    .slice(0, MOST_PIECES)
    .flatMap((box) => casesIn(compiled, box));
}
