import { clauseLead, clauseOf, titleOf } from '../story/clause';
import { accepted, type Item, type Stamp } from '../story/item';
import { isOpen, type Question } from '../story/question';
import type { Clause } from '../story/read-clause';
import { clausePartSchema, newStory, type Statement, type Story } from '../story/story';
import type { Table } from '../tables/table';
import { withUnixLineEndings } from '../text/decode-text';
import type { DeferredItem, Line, Snapshot, Wording, WrittenScenario } from './approval';
import { isSame } from './canonical';
import { oneLine } from './feature-prose';

export const STATEMENT_NAMES = {
  claims: 'claim',
  invariants: 'invariant',
  outOfScope: 'exclusion',
  setupNotes: 'set-up note',
} as const;
export const STATEMENT_LISTS = Object.keys(STATEMENT_NAMES) as (keyof typeof STATEMENT_NAMES)[];

/** An open question that says a locked scenario is wrong, before anybody has new words for it. */
export function asksForAmendment(question: Question): boolean {
  return isOpen(question) && Boolean(question.topic?.startsWith('amendment:'));
}

function linesOf(statements: Statement[]): Line[] {
  return accepted(statements).map(({ id, text }) => ({ id, text }));
}

function contentOf({ state, origin, decided, rules, ...table }: Table): Wording['tables'][number] {
  return { ...table, rules: rules.map(({ origin: _origin, ...rule }) => rule) };
}

function clauseLines(clause: Clause, language: string): string {
  const lines = clausePartSchema.options.flatMap((part) => {
    const text = oneLine(clause[part] ?? '');
    return text ? `${clauseLead(part, text, language)} ${text}` : [];
  });
  return lines.join('\n');
}

/** Text pasted from an exported file brings id tags, which are not its own. */
function withoutIdTags(gherkin: string): string {
  const [, head = '', rest = ''] =
    /^((?:[ \t]*(?:[@#].*)?\n)*)([^]*)$/.exec(withUnixLineEndings(gherkin)) ?? [];
  const own = head.replace(/@(?:scn|story)-(?=\d*[a-z])[a-z0-9]{8}(?![^\s@]) */g, '');
  return `${own.replace(/^\s*\n/gm, '')}${rest}`.trimEnd();
}

/** What was put off in the story itself, with a reason. */
function deferredIn(story: Story): DeferredItem[] {
  const questions = accepted(story.questions).flatMap(({ id, text, resolution }) =>
    resolution?.kind === 'deferred' ? { id, text, reason: resolution.text } : [],
  );
  const columns = accepted(story.tables).flatMap(({ name, conditions, rules }) =>
    rules.flatMap(({ id, when, closed }) => {
      if (closed?.as !== 'deferred') return [];
      const cells = conditions.flatMap((condition, at) =>
        /^[-–\s]*$/.test(when[at] ?? '') ? [] : `${condition.name}: ${when[at]}`,
      );
      return { id, text: [name, cells.join(', ')].filter(Boolean).join(' – '), reason: closed.reason };
    }),
  );
  return [...questions, ...columns];
}

/** What approving this story would cover. `open` are the items that the approval itself defers. */
export function wordingOf(story: Story, open: DeferredItem[]): Wording {
  const { language, dependsOn } = story;
  const adopted = story.adopted !== undefined;
  const clause = clauseOf(story);
  const claims = linesOf(story.claims).map(({ id, text }) => ({ id, text: oneLine(text) }));
  const isClaim = (claim: string | undefined): boolean => claims.some(({ id }) => id === claim);
  const tags = story.tags.map((tag) =>
    (adopted ? tag : tag.replace(/^@/, '').trim()).replace(/[\s@\p{Cc}]+/gu, '-'),
  );
  return {
    title: oneLine(adopted ? story.title : titleOf(story)),
    language,
    adopted,
    tags: [...new Set(tags.filter(Boolean))],
    dependsOn,
    clause,
    frame: {
      description: adopted ? story.frame?.description : clauseLines(clause, language),
      background: story.frame?.background,
      rules: story.frame?.rules.filter(({ claim }) => isClaim(claim)) ?? [],
    },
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
}

/** Items as they were approved. One that was accepted since becomes a proposal again, so that no work is lost. */
function revert<Whole extends Item, Part extends { id: string }>(
  items: Whole[],
  approved: Part[],
  isAsApproved: (item: Whole, part: Part) => boolean,
  stamp: Stamp,
): Whole[] {
  const from = (part: Part, item?: Whole): Whole =>
    item && isAsApproved(item, part)
      ? { ...item, state: 'accepted', decided: item.state === 'accepted' ? item.decided : stamp }
      : ({
          ...item,
          ...part,
          state: 'accepted',
          origin: { kind: 'answered', ...stamp },
          decided: undefined,
        } as unknown as Whole);
  const kept = items.map((item): Whole => {
    const part = approved.find(({ id }) => id === item.id);
    if (part) return from(part, item);
    return item.state === 'accepted' ? { ...item, state: 'proposed', decided: undefined } : item;
  });
  return [
    ...kept,
    ...approved.filter((part) => !items.some(({ id }) => id === part.id)).map((part) => from(part)),
  ];
}

/** A story as a snapshot has it. What a snapshot does not cover, such as questions and origins, comes from `working`. */
export function storyAsApproved(
  id: string,
  snapshot: Snapshot,
  file: string,
  stamp: Stamp,
  working?: Story,
): Story {
  const { title, language, tags, dependsOn, adopted, frame } = snapshot;
  const story =
    structuredClone(working) ?? newStory({ id, created: stamp.at, draft: frame.description ?? '' });
  const now = wordingOf(story, []);
  Object.assign(
    story,
    { language, dependsOn },
    now.title !== title && { title },
    !isSame(now.tags, tags) && { tags },
  );
  if (adopted) story.adopted ??= { file };
  const isFramed = adopted || frame.background !== undefined || frame.rules.length > 0;
  story.frame = isFramed ? { ...frame, description: adopted ? frame.description : undefined } : undefined;
  for (const part of clausePartSchema.options.filter((one) => now.clause[one] !== snapshot.clause[one])) {
    const others = story.clause.filter((item) => item.part !== part || item.state !== 'accepted');
    const text = snapshot.clause[part];
    story.clause = others;
    if (text === null || clauseOf(story)[part] === text) continue;
    others.push({
      id: `${part}${id}`.slice(0, 32),
      state: 'accepted',
      origin: { kind: 'answered', ...stamp },
      part,
      text,
    });
  }
  for (const list of STATEMENT_LISTS)
    story[list] = revert(
      story[list],
      snapshot[list],
      (item, { text }) => oneLine(item.text) === oneLine(text),
      stamp,
    );
  story.tables = revert(
    story.tables,
    snapshot.tables,
    (table, part) => isSame(contentOf(table), part),
    stamp,
  );
  const written = snapshot.scenarios.map(({ id: scenario, claim, gherkin, failsAt }): WrittenScenario => ({
    id: scenario,
    claim,
    gherkin,
    failsAt,
  }));
  const isAsWritten = (item: WrittenScenario, part: WrittenScenario): boolean =>
    withoutIdTags(item.gherkin) === part.gherkin &&
    item.claim === part.claim &&
    item.failsAt === part.failsAt;
  story.scenarios = revert(story.scenarios, written, isAsWritten, stamp);
  return story;
}
