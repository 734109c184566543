import type { Atoms } from './atoms';
import { meet, side, type Box } from './boxes';

const SKETCH_BITS = 30;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Folds a set of an axis with `size` atoms into 30 bits. Sets whose sketches share no bit share no atom. */
function sketchOf(atoms: Atoms, size: number): number {
  let sketch = 0;
  for (let at = 0; at < atoms.length; at += 2) {
    const first = Math.floor(((atoms[at] as number) * SKETCH_BITS) / size);
    const last = Math.floor((((atoms[at + 1] as number) - 1) * SKETCH_BITS) / size);
    sketch |= (2 << last) - (1 << first);
  }
  return sketch;
}

/** Gives a way to list, in order, those of `rules` that meet a rule, without trying each of them. `from` skips the first ones. */
export function indexRules<Rule extends { box: Box }>(
  space: Box,
  rules: Rule[],
): (rule: { box: Box }, from?: number) => Rule[] {
  if (rules.length === 0) return () => [];
  const words = Math.ceil(rules.length / 32);
  // For each condition and sketch, one bit for each rule whose sketch touches it.
  const touching = space.map((all, axis) => {
    const size = all[1] ?? 1;
    const byBit = Array.from({ length: SKETCH_BITS }, () => new Int32Array(words));
    rules.forEach(({ box }, at) => {
      for (let rest = sketchOf(side(box, axis), size); rest !== 0; rest &= rest - 1) {
        const bits = byBit[lowestBit(rest)] as Int32Array;
        bits[at >> 5] = (bits[at >> 5] as number) | (1 << at);
      }
    });
    return { size, byBit, bySketch: new Map<number, Int32Array>() };
  });
  const candidates = new Int32Array(words);
  return (rule, from = 0) => {
    const start = from >> 5;
    candidates.fill(-1);
    touching.forEach(({ size, byBit, bySketch }, axis) => {
      const sketch = sketchOf(side(rule.box, axis), size);
      let bits = bySketch.get(sketch);
      if (!bits) {
        bySketch.set(sketch, (bits = new Int32Array(words)));
        for (let rest = sketch; rest !== 0; rest &= rest - 1) {
          const more = byBit[lowestBit(rest)] as Int32Array;
          for (let word = 0; word < words; word++)
            bits[word] = (bits[word] as number) | (more[word] as number);
        }
      }
      for (let word = start; word < words; word++)
        candidates[word] = (candidates[word] as number) & (bits[word] as number);
    });
    const found: Rule[] = [];
    for (let word = start; word < words; word++) {
      for (let rest = candidates[word] as number; rest !== 0; rest &= rest - 1) {
        const at = word * 32 + lowestBit(rest);
        const other = at < from ? undefined : rules[at];
        if (other && other !== rule && meet(other.box, rule.box)) found.push(other);
      }
    }
    return found;
  };
}
