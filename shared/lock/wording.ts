import { oneLine } from '../gherkin/escape';
import { withoutIdTags } from '../gherkin/id-tags';
import { clauseLead, clauseOf, titleOf } from '../story/clause';
import { decisionsOf, isInPlace, rewordedDecisions } from '../story/decisions';
import { accepted } from '../story/item';
import { isOpen, type Question } from '../story/question';
import type { Clause } from '../story/read-clause';
import { clausePartSchema, type Statement, type Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import type { StatementList } from '../story/item-kinds';
import { describeColumn } from '../tables/describe-column';
import { inOneStyle } from '../tables/one-style';
import { unshownColumns } from '../tables/unshown-columns';
import type { ApprovedDecision, DeferredItem, Line, Wording } from './approval';
import { featureProse } from './feature-prose';

export const STATEMENT_NAMES = {
  claims: 'claim',
  invariants: 'invariant',
  outOfScope: 'exclusion',
  setupNotes: 'set-up note',
} as const satisfies Record<StatementList, string>;
/** In the order in which an approval lists them. */
export const STATEMENT_LISTS = Object.keys(STATEMENT_NAMES) as (keyof typeof STATEMENT_NAMES)[];

/** An open question that says a locked scenario is wrong, before anybody has new words for it. */
export function asksForAmendment(question: Question): boolean {
  return isOpen(question) && Boolean(question.topic?.startsWith('amendment:'));
}

function linesOf(statements: Statement[]): Line[] {
  return accepted(statements).map(({ id, text }) => ({ id, text }));
}

// Field by field, so that what a later version keeps in a story is not approved unseen.
export function contentOf({
  id,
  name,
  hitPolicy,
  conditions,
  outcomes,
  action,
  rules,
}: Table): Wording['tables'][number] {
  return {
    ...{ id, name, hitPolicy },
    conditions: conditions.map((one) => ({
      name: one.name,
      type: one.type,
      domain: one.domain,
      step: one.step,
    })),
    outcomes: outcomes.map((one) => ({ name: one.name, values: one.values, step: one.step })),
    action,
    rules: rules.map(({ id: rule, when, then, closed }) => ({
      ...{ id: rule, when, then },
      closed: closed && { as: closed.as, reason: closed.reason },
    })),
  };
}

function decisionLines(story: Story): ApprovedDecision[] {
  const reworded = rewordedDecisions(story);
  return decisionsOf(story)
    .filter((decision) => !isInPlace(decision))
    .map(({ id, text, resolution: { kind, text: answer, by, at, source, inherited } }) => ({
      ...{ id, text, kind, answer, by, at },
      cited:
        source?.kind === 'cited' ? { file: source.file, line: source.line, quote: source.quote } : undefined,
      reworded: reworded.has(id) || undefined,
      inherited,
    }));
}

/** These columns with Yes and No spelled one way, however each was typed. The approved table keeps its cells. */
function styled(table: Table, rules: Rule[]): Rule[] {
  if (rules.length === 0) return rules;
  const all = inOneStyle(table).rules;
  return rules.map((rule) => all.find(({ id }) => id === rule.id) ?? rule);
}

// More would bury the rest of the description, and the hand-off page has the whole table.
const MOST_CASES = 24;

/** What a table decides, or rules out, and no scenario shows. */
function caseLines(story: Story): Line[] {
  return unshownColumns(story).flatMap(({ table, rules: unshown }) => {
    const rules = [...unshown, ...table.rules.filter(({ closed }) => closed && closed.as !== 'deferred')];
    const line = (rule: Rule): Line => ({
      id: `${table.id} ${rule.id}`,
      text: `${table.name} – ${describeColumn(table, rule)}`,
    });
    if (rules.length <= MOST_CASES) return styled(table, rules).map(line);
    return { id: table.id, text: `${table.name} – ${rules.length} columns, which the hand-off page lists` };
  });
}

function clauseLines(clause: Clause, language: string): string {
  const lines = clausePartSchema.options.flatMap((part) => {
    const text = oneLine(clause[part] ?? '');
    return text ? `${clauseLead(part, text, language)} ${text}` : [];
  });
  return lines.join('\n');
}

/** What was put off in the story itself, with a reason. */
function deferredIn(story: Story): DeferredItem[] {
  const questions = accepted(story.questions).flatMap(({ id, text, resolution }) =>
    resolution?.kind === 'deferred' ? { id, text, reason: resolution.text } : [],
  );
  const columns = accepted(story.tables).flatMap((table) => {
    const { name, conditions, rules } = table;
    const putOff = rules.filter(({ closed }) => closed?.as === 'deferred');
    return styled(table, putOff).flatMap(({ id, when, closed }) => {
      if (!closed) return [];
      const cells = conditions.flatMap((condition, at) =>
        /^[-–\s]*$/.test(when[at] ?? '') ? [] : `${condition.name}: ${when[at]}`,
      );
      return { id, text: [name, cells.join(', ')].filter(Boolean).join(' – '), reason: closed.reason };
    });
  });
  return [...questions, ...columns];
}

/** What approving this story would cover. `open` are the items that the approval itself defers. */
export function wordingOf(story: Story, open: DeferredItem[]): Wording {
  const { language, dependsOn } = story;
  const adopted = story.adopted !== undefined;
  const clause = clauseOf(story);
  const claims = linesOf(story.claims).map(({ id, text }) => ({ id, text: oneLine(text) }));
  const ids = new Set<string | undefined>(claims.map(({ id }) => id));
  const isClaim = (claim: string | undefined): boolean => ids.has(claim);
  const tags = story.tags.map((tag) =>
    (adopted ? tag : tag.replace(/^@/, '').trim()).replace(/[\s@\p{Cc}]+/gu, '-'),
  );
  const opening = adopted ? story.frame?.description : clauseLines(clause, language);
  const wording: Wording = {
    title: oneLine(adopted ? story.title : titleOf(story)),
    language,
    adopted,
    tags: [...new Set(tags.filter(Boolean))],
    dependsOn,
    clause,
    frame: {
      description: opening,
      background: story.frame?.background,
      rules: (story.frame?.rules ?? []).flatMap(({ claim, tags: own, description, background }) =>
        isClaim(claim) ? { claim, tags: own, description, background } : [],
      ),
    },
    opening,
    decisions: decisionLines(story),
    cases: caseLines(story),
    claims,
    scenarios: accepted(story.scenarios).map(({ id, claim, gherkin, failsAt }) => ({
      id,
      claim: isClaim(claim) ? claim : undefined,
      gherkin: withoutIdTags(gherkin),
      failsAt,
    })),
    tables: accepted(story.tables).map(contentOf),
    invariants: linesOf(story.invariants),
    outOfScope: linesOf(story.outOfScope),
    setupNotes: linesOf(story.setupNotes),
    deferred: [...deferredIn(story), ...open],
  };
  const prose = featureProse({ ...wording, deferred: [] });
  if (prose.length > 0) wording.frame.description = prose.join('\n');
  return wording;
}
