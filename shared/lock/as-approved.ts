import { partsOf, type DraftPart } from '../draft/draft-parts';
import { oneLine } from '../gherkin/escape';
import { withoutIdTags } from '../gherkin/id-tags';
import { scenarioName } from '../gherkin/parse-scenario';
import { printSketch } from '../gherkin/sketch';
import { clauseOf } from '../story/clause';
import { isInPlace } from '../story/decisions';
import type { Item, Stamp } from '../story/item';
import { inOrderOf } from '../story/order';
import type { Question } from '../story/question';
import { clausePartSchema, newStory, type Story } from '../story/story';
import type { Table } from '../story/table';
import type { Snapshot, WrittenScenario } from './approval';
import { isSame } from './canonical';
import { openingOf } from './feature-prose';
import { contentOf, STATEMENT_LISTS, wordingOf } from './wording';

/** Words that come back are the draft's again, if the item rests on a passage that says just that. */
function statedIn(story: Story, item: Item | undefined, words: string): Item['origin'] | undefined {
  const grounds = story.draftedBy ? [] : (item?.basis ?? []).filter(({ on }) => on === 'draft');
  const says = ({ sketch, wording }: DraftPart): string =>
    sketch ? printSketch({ ...sketch, name: scenarioName(words) }, story.language) : wording;
  const part = partsOf(story).find(
    (one) => grounds.some(({ text }) => text === one.text) && oneLine(says(one)) === oneLine(words),
  );
  return part && { kind: 'stated', quote: part.quote };
}

/** Items as they were approved. One that was accepted since becomes a proposal again, so that no work is lost. */
function revert<Whole extends Item, Part extends { id: string }>(
  items: Whole[],
  approved: Part[],
  isAsApproved: (item: Whole, part: Part) => boolean,
  stamp: Stamp,
  stated?: (item: Whole | undefined, part: Part) => Item['origin'] | undefined,
): Whole[] {
  const from = (part: Part, item?: Whole): Whole =>
    item && isAsApproved(item, part)
      ? { ...item, state: 'accepted', decided: item.state === 'accepted' ? item.decided : stamp }
      : ({
          ...item,
          ...part,
          state: 'accepted',
          origin: stated?.(item, part) ?? { kind: 'answered', ...stamp },
          decided: undefined,
        } as unknown as Whole);
  const kept = items.map((item): Whole => {
    const part = approved.find(({ id }) => id === item.id);
    if (part) return from(part, item);
    return item.state === 'accepted' ? { ...item, state: 'proposed', decided: undefined } : item;
  });
  const lost = approved.filter((part) => !items.some(({ id }) => id === part.id)).map((part) => from(part));
  return inOrderOf([...kept, ...lost], approved);
}

/** The table keeps its origin, and so does each column that is as it was approved. */
function withOrigins(table: Table, working: Table | undefined): Table {
  if (!working) return table;
  const own = contentOf(working).rules;
  const rules = table.rules.map((rule) => working.rules[own.findIndex((one) => isSame(one, rule))] ?? rule);
  return { ...table, origin: working.origin, decided: working.decided, rules };
}

/** The answers as they were approved. A question that was closed since is open again. */
function revertQuestions(questions: Question[], { decisions, deferred }: Snapshot, stamp: Stamp): Question[] {
  const approved = (decisions ?? []).map(({ id, text, kind, answer, by, at, cited, inherited }): Question => {
    const own = questions.find((question) => question.id === id);
    const isKept = own?.resolution?.at === at && own.resolution.text === answer;
    const source = cited && { kind: 'cited' as const, ...cited };
    const resolution = isKept ? own.resolution : { kind, text: answer, by, at, source, inherited };
    const origin = { kind: 'answered' as const, by, at };
    return { id, origin, options: [], ...own, state: 'accepted', follows: undefined, text, resolution };
  });
  const reverted = questions.map((question): Question => {
    const { id, resolution } = question;
    const putOff = deferred.find((item) => item.id === id && !item.open);
    const kept = approved.find((one) => one.id === id);
    if (kept ?? isInPlace(question)) return kept ?? question;
    if (putOff)
      return resolution?.kind === 'deferred' && resolution.text === putOff.reason
        ? question
        : { ...question, state: 'accepted', resolution: { kind: 'deferred', text: putOff.reason, ...stamp } };
    const isOlder = !decisions && resolution?.inherited && resolution.kind !== 'deferred';
    return isOlder ? question : { ...question, resolution: undefined };
  });
  return [...reverted, ...approved.filter(({ id }) => !questions.some((question) => question.id === id))];
}

/** A story as a snapshot has it. What a snapshot does not cover, such as open questions and origins, comes from `working`. */
export function storyAsApproved(
  id: string,
  snapshot: Snapshot,
  file: string,
  stamp: Stamp,
  working?: Story,
): Story {
  const { title, language, tags, dependsOn, adopted, frame } = snapshot;
  const story =
    structuredClone(working) ?? newStory({ id, created: stamp.at, draft: openingOf(snapshot) ?? '' });
  const now = wordingOf(story, []);
  Object.assign(
    story,
    { language, dependsOn },
    now.title !== title && { title },
    !isSame(now.tags, tags) && { tags },
  );
  if (adopted) story.adopted ??= { file };
  const isFramed = adopted || frame.background !== undefined || frame.rules.length > 0;
  story.frame = isFramed ? { ...frame, description: adopted ? openingOf(snapshot) : undefined } : undefined;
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
      (item, { text }) => statedIn(story, item, text),
    );
  const { tables } = story;
  story.tables = revert(tables, snapshot.tables, (table, part) => isSame(contentOf(table), part), stamp).map(
    (table) =>
      withOrigins(
        table,
        tables.find((one) => one.id === table.id),
      ),
  );
  story.questions = revertQuestions(story.questions, snapshot, stamp);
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
  story.scenarios = revert(story.scenarios, written, isAsWritten, stamp, (item, { gherkin }) =>
    statedIn(story, item, gherkin),
  );
  return story;
}
