import { highestAtom, lowestAtom, meet, type Box } from './boxes';

export interface Sketched {
  box: Box;
  sketch: number[];
}

const SKETCH_BITS = 30;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Folds the sets of an axis with `size` atoms into 30 bits. Sets whose sketches share no bit share no atom. */
export function sketcher(size: number): (atoms: bigint) => number {
  if (size <= SKETCH_BITS) return Number;
  const bitOf = (atom: number): number => Math.floor((atom * SKETCH_BITS) / size);
  return (atoms) => (atoms === 0n ? 0 : (2 << bitOf(highestAtom(atoms))) - (1 << bitOf(lowestAtom(atoms))));
}

export function rulesMeet(a: Sketched, b: Sketched): boolean {
  for (let axis = 0; axis < a.sketch.length; axis++) {
    if (((a.sketch[axis] as number) & (b.sketch[axis] as number)) === 0) return false;
  }
  return meet(a.box, b.box);
}

/** Gives a way to list, in order, those of `rules` that meet a rule, without trying each of them. `from` skips the first ones. */
export function indexRules<Rule extends Sketched>(rules: Rule[]): (rule: Sketched, from?: number) => Rule[] {
  if (rules.length === 0) return () => [];
  const words = Math.ceil(rules.length / 32);
  // For each condition and sketch, one bit for each rule whose sketch touches it.
  const touching = (rules[0]?.sketch ?? []).map((_, axis) => {
    const byBit = Array.from({ length: SKETCH_BITS }, () => new Int32Array(words));
    rules.forEach(({ sketch }, at) => {
      for (let rest = sketch[axis] ?? 0; rest !== 0; rest &= rest - 1) {
        const bits = byBit[lowestBit(rest)] as Int32Array;
        bits[at >> 5] = (bits[at >> 5] as number) | (1 << at);
      }
    });
    return { byBit, bySketch: new Map<number, Int32Array>() };
  });
  const candidates = new Int32Array(words);
  return (rule, from = 0) => {
    const start = from >> 5;
    candidates.fill(-1);
    touching.forEach(({ byBit, bySketch }, axis) => {
      const sketch = rule.sketch[axis] ?? 0;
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
