import { asidesIn, partsOf } from '../../shared/draft/draft-parts';
import { isCitedByPersona, turnsOf } from '../../shared/personas/memory';
import { isWordedByCode } from '../../shared/personas/take-scenarios';
import { describeTable } from '../../shared/rules/describe-table';
import { clauseOf } from '../../shared/story/clause';
import { decisionsWithoutExample } from '../../shared/story/decisions';
import { REPLACED } from '../../shared/story/item';
import { ITEM_LISTS } from '../../shared/story/item-kinds';
import type { Seat } from '../../shared/story/personas';
import { isSuggested, isWaiting, recommendedOption, type Question } from '../../shared/story/question';
import { withoutWithdrawn, type Story, type StoryItem } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import { describeColumn } from '../../shared/tables/describe-column';
import { tableBlockers } from '../../shared/tables/table-blockers';
import { unshownColumns } from '../../shared/tables/unshown-columns';

const GAPS_SHOWN = 12;

function statusOf(question: Question): string {
  if (question.state === 'rejected') return 'rejected';
  if (question.resolution) return question.resolution.source ? 'cited' : question.resolution.kind;
  return isWaiting(question) ? 'waiting' : isSuggested(question) ? 'suggested default' : 'open';
}

function describeQuestion(question: Question): object {
  const { text, topic, resolution, options, contradicts, about } = question;
  const { source } = resolution ?? {};
  const offered = resolution
    ? []
    : options.map((one) => [one.text, one.consequence].filter(Boolean).join(' → '));
  return {
    text,
    topic,
    about,
    status: statusOf(question),
    options: offered.length > 0 ? offered : undefined,
    recommended: resolution ? undefined : recommendedOption(question)?.text,
    ownerHasSeen: contradicts?.map(({ file, quote }) => `${file}: ${quote}`),
    answer: resolution?.text,
    acceptedConsequence: options.find((option) => option.text === resolution?.text)?.consequence,
    because: resolution?.why,
    citedFrom: source?.kind === 'cited' ? source.file : undefined,
  };
}

function describeColumns(table: Table): object {
  const columns = table.rules.map((rule) => ({
    id: rule.id,
    says: describeColumn(table, rule),
    claim: rule.claim,
    decidedByOwner: rule.origin?.kind === 'answered' || undefined,
  }));
  return { ...describeTable(table), columns };
}

function contentOf(item: StoryItem): object {
  if ('gherkin' in item) {
    const { gherkin, claim, covers, doingNothing } = item;
    const wordedByCode = isWordedByCode(item) || undefined;
    return {
      gherkin,
      claim,
      covers: covers?.rules,
      wordedByCode,
      passesByDoingNothing: doingNothing?.passes,
    };
  }
  if ('options' in item) return describeQuestion(item);
  if ('rules' in item) return describeColumns(item);
  if ('background' in item) return { gherkin: item.background, claim: item.claim };
  if ('parts' in item) return { parts: item.parts.map(({ title }) => title) };
  return { part: 'part' in item ? item.part : undefined, text: item.text };
}

function describeItem(item: StoryItem, since: string | undefined): object {
  const { id, state, origin, decided, revises, retires } = item;
  const times = [
    decided?.at,
    origin.kind === 'answered' ? origin.at : undefined,
    'options' in item && !isCitedByPersona(item) ? item.resolution?.at : undefined,
  ];
  return {
    id,
    status: state === 'accepted' && origin.kind === 'stated' ? 'stated' : state,
    revises,
    retires,
    ...contentOf(item),
    reason: state === 'rejected' ? decided?.why : undefined,
    changed: (since && times.some((at) => at && at > since)) || undefined,
  };
}

const KINDS = {
  bug: 'A bug. It has no value clause: ask for none. Find what should happen instead, and a scenario that fails today.',
  task: 'A task. It has no value clause: ask for none. Find what shows that it is done, and what must stay as it is.',
};

/** The story as `seat` is shown it, with what is new since that seat's last turn marked. */
export function describeStory(story: Story, seat: Seat): object {
  const since = turnsOf(story, seat).at(-1)?.at;
  const present = withoutWithdrawn(story);
  const items = ITEM_LISTS.map((list) => [
    list,
    present[list].flatMap((item) => (item.decided?.why === REPLACED ? [] : describeItem(item, since))),
  ]);
  const unshown = [...decisionsWithoutExample(story), ...unshownColumns(story).flatMap(({ rules }) => rules)];
  const asides = asidesIn(partsOf(story)).map((heading) => `“${heading}”`);
  return {
    title: story.title || undefined,
    kind: story.kind && KINDS[story.kind],
    valueClause: story.kind && !clauseOf(story).actor ? undefined : clauseOf(story),
    buildersNotes:
      asides[0] &&
      `The draft has these under ${asides.join(', ')}. Make no claim, scenario, table or question of them.`,
    ...Object.fromEntries(items),
    backgroundsInUse: [story.frame, ...(story.frame?.rules ?? [])].flatMap((one) => one?.background ?? []),
    withoutExample: unshown.map(({ id }) => id),
    gapsInTables: tableBlockers(story)
      .slice(0, GAPS_SHOWN)
      .map(({ message }) => message),
  };
}
