import { Present } from '../basis/changes';
import { claimGround } from '../basis/grounds';
import { asksAbout, isWorthATable, tableOfRules, tablesDeciding, withOpenLists } from '../rules/gather';
import type { RestatedRule } from '../rules/restated-rule';
import { notRejected } from '../story/item';
import type { Statement, Story } from '../story/story';
import type { Table } from '../story/table';
import { nameKey, withAddition } from '../tables/column-merge';
import { quoted } from '../text/plain-text';
import { plural } from '../text/plural';
import type { Intake } from './intake';
import { alike } from './memory';

export { giveWayToTables } from '../basis/replaced-questions';

/** A proposed rewording stands for the claim that it rewords, whose id outlives it. */
function claimNamed({ claims }: Story, name: string): Statement | undefined {
  const live = notRejected(claims).filter(({ retires }) => !retires);
  const named =
    live.find(({ id, text }) => id === name.trim() || nameKey(text) === nameKey(name)) ??
    live.find(({ text }) => alike(text, name));
  return live.find(({ id }) => id === named?.revises) ?? named;
}

/** The claims that a table restates as they read now, or that were written from it. */
function claimsHeldBy(story: Story, table: Table): string[] {
  const changed = new Set(new Present(story).changesUnder(table).map(({ was }) => was.id));
  return table.rules.flatMap(({ claim }) => (claim && !changed.has(claim) ? claim : []));
}

/** Takes the rules about one decision, and gives the table that then stands for it. */
function takeDecision(intake: Intake, rules: RestatedRule[], tables: Table[]): Table | undefined {
  const { story } = intake;
  const live = notRejected(tables);
  const main = live.find(({ addsTo }) => !addsTo);
  // A rejected table's claims come again only beside a new one, which would show false gaps without them.
  const held = new Set((main ? tables : []).flatMap((table) => claimsHeldBy(story, table)));
  const known = new Set(tables.flatMap((table) => claimsHeldBy(story, table)));
  if (rules.every(({ claim }) => known.has(claim))) return main;
  const fresh = rules.filter(({ claim }) => !held.has(claim));
  const basis = story.claims.filter(({ id }) => fresh.some(({ claim }) => claim === id)).map(claimGround);
  const content = tableOfRules(fresh);

  if (!main) {
    const table = { ...withOpenLists(content), ...intake.proposal(undefined, basis) };
    return isWorthATable(table) && intake.add('tables', table) === table ? table : undefined;
  }
  const why = `Further columns for ${quoted(main.name)}. Accepting moves them there.`;
  const addition = { ...content, ...intake.proposal(why, basis), addsTo: main.id };
  const waiting = live.find(({ state, ofClaims }) => state === 'proposed' && ofClaims);
  if (waiting) {
    Object.assign(waiting, withAddition(waiting, addition));
    intake.notes.push(
      `Added ${plural(addition.rules.length, 'column')} to the proposed table ${quoted(main.name)}.`,
    );
  } else intake.add('tables', addition);
  return main;
}

/** Gathers the claims that a review restates into tables, and notes the questions that those ask better. */
export function takeRules(intake: Intake, rules: RestatedRule[]): void {
  const { story } = intake;
  const restated = rules.flatMap((rule) => {
    if (rule.question.trim() && !rule.outcome.trim()) return [];
    const claim = claimNamed(story, rule.claim);
    if (claim && nameKey(rule.decides) && rule.outcome.trim()) return { ...rule, claim: claim.id };
    const fault = claim ? 'it does not say what is decided, and how' : 'the story has no such claim';
    intake.notes.push(`Left out its rule for ${quoted(claim?.text ?? rule.claim)}: ${fault}.`);
    return [];
  });
  for (const decision of new Set(rules.map(({ decides }) => nameKey(decides)))) {
    const isAbout = ({ decides }: RestatedRule): boolean => nameKey(decides) === decision;
    const table = takeDecision(intake, restated.filter(isAbout), tablesDeciding(story, decision));
    if (!table) continue;
    const asked = rules.filter((rule) => isAbout(rule) && rule.question.trim() && asksAbout(table, rule));
    const names = asked.map(({ question }) => question.trim().toLowerCase());
    if (names.length > 0) table.replaces = [...new Set([...(table.replaces ?? []), ...names])];
  }
}
