import { restatesClaim } from '../basis/column-claims';
import { claimGround } from '../basis/grounds';
import { isNarrowed, NARROWED, notRejected, type Item, type Stamp } from '../story/item';
import type { Statement, Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { covers } from '../tables/atoms';
import { intersection, meet, side } from '../tables/boxes';
import { describer } from '../tables/column';
import { compile } from '../tables/compile';
import { compareWithScenarios } from '../tables/in-step';
import { resolveConflict } from '../tables/resolve-conflict';
import { applyTableEdits } from '../tables/table-edits';

// No rule has this id, since ids have no spaces.
const HOLE = 'the hole';

/** Moves an item's ground on a claim along with a rewording, unless it was stale before. */
function keepUp(item: Item, was: string, claim: Statement): void {
  item.basis = item.basis?.map((ground) =>
    ground.on === 'claim' && ground.id === claim.id && ground.text === was ? claimGround(claim) : ground,
  );
}

/** The cases that a column loses, in words; undefined if it has none of them. */
function casesLost(withHole: Table, loser: Rule): string | undefined {
  const compiled = compile(withHole);
  const [own, hole] = [loser.id, HOLE].map((id) => compiled.rules.find(({ rule }) => rule.id === id)?.box);
  if (!own || !hole || !meet(own, hole)) return undefined;
  const lost = intersection(own, hole);
  // What the claim says already need not be repeated, unless it has other columns to tell this one from.
  const isAlone = withHole.rules.filter(({ claim }) => claim === loser.claim).length === 1;
  const box = lost.map((atoms, at) =>
    isAlone && covers(atoms, side(own, at)) ? side(compiled.space, at) : atoms,
  );
  return describer(compiled).region(box).situation || describer(compiled).region(lost).situation;
}

/** A claim's share in cases that were taken out of its column. */
export interface Loss {
  claim?: string;
  /** In words. */
  cases: string;
}

const holed = (table: Table, cells: string[]): Table => ({
  ...table,
  rules: [...table.rules, { id: HOLE, when: cells, then: [] }],
});

/** What a column would lose with the cases in `cells`; undefined if it has none of them. */
export function lossOf(table: Table, loser: Rule, cells: string[]): Loss | undefined {
  const cases = casesLost(holed(table, cells), loser);
  return cases === undefined
    ? undefined
    : { claim: restatesClaim(table, loser) ? loser.claim : undefined, cases };
}

/** The claim gets the exception in words, or is retired if no column is left of it. `table` is narrowed already. */
export function narrowClaim(story: Story, table: Table, loss: Loss, stamp: Stamp): void {
  const claim = notRejected(story.claims).find(({ id }) => id === loss.claim);
  if (!claim) return;
  if (!notRejected(story.tables).some(({ rules }) => rules.some((rule) => rule.claim === claim.id))) {
    const why = `Overruled in every case, in the table “${table.name}”`;
    Object.assign(claim, { state: 'rejected', decided: { ...stamp, why } });
    return;
  }
  const was = claim.text;
  const cases = loss.cases ? `when ${loss.cases}` : `for what it says of “${table.name}”`;
  const exception = `${isNarrowed(claim) && was.includes(', except ') ? 'or' : 'except'} ${cases}`;
  claim.text = `${was.replace(/[.\s]+$/, '')}, ${exception}.`;
  claim.origin = { kind: 'answered', ...stamp, why: `${NARROWED} “${table.name}”` };
  // What was answered about the claim holds for the cases that it keeps.
  for (const item of [table, ...story.questions]) keepUp(item, was, claim);
}

/** Takes the cases in `cells` out of a column and its claim. `spared` is a claim that holds in them all the same. */
export function giveUpCases(
  story: Story,
  table: Table,
  loser: Rule,
  cells: string[],
  stamp: Stamp,
  spared?: string,
): void {
  const loss = lossOf(table, loser, cells);
  if (!loss) return;
  Object.assign(table, applyTableEdits(table, resolveConflict(holed(table, cells), HOLE, loser.id), stamp));
  if (loss.claim !== spared) narrowClaim(story, table, loss, stamp);
}

/** A scenario under a narrowed claim is not stale if the table can read it, and still agrees with it. */
export function vouchForScenarios(story: Story, table: Table, said: Map<string, string>): void {
  const { illustrated, contradictions } = compareWithScenarios(story, table);
  const agreeing = new Set(illustrated.flatMap(({ scenarios }) => scenarios));
  for (const { scenario } of contradictions) agreeing.delete(scenario.id);
  for (const scenario of story.scenarios.filter(({ id }) => agreeing.has(id))) {
    const claim = story.claims.find(({ id }) => id === scenario.claim);
    if (claim) keepUp(scenario, said.get(claim.id) ?? '', claim);
  }
}
