import type { StaleItem } from '../../shared/basis/stale';
import { describeFailure, failureOf } from '../../shared/contract/failure';
import { caveatLines, caveatsOf, describeCount } from '../../shared/status/describe-points';
import { missingClauseParts, STATUS_NAMES } from '../../shared/status/open-points';
import type { StorySummary, StoryView } from '../../shared/status/view';
import { IMPORT_NEWS_NAMES } from '../../shared/story/imported';
import type { Blocker } from '../../shared/story/blocker';
import { clauseSentence } from '../../shared/story/clause';
import { listItems, type ListedItem } from '../../shared/story/describe-item';
import { describeOrigin, findItem, isWithdrawn } from '../../shared/story/item';
import { ranked, type Question } from '../../shared/story/question';
import type { StoryItem } from '../../shared/story/story';
import { changeLines } from '../../shared/tables/table-changes';
import { call, note, type Report } from '../host/action';
import { itemDetails, questionState } from './item-details';
import { warnOfOldScript } from './old-script';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** A brief may have been answered in an editor or by a pull. A read-only checkout still gets its status. */
async function takeInAnswers(story?: string): Promise<void> {
  await warnOfOldScript();
  try {
    const { taken } = await call('briefs.takeIn', { story });
    for (const { brief, effects } of taken) note(`Brief ${brief} was answered. ${effects.join(' ')}`);
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code !== 'cannot-write') throw error;
    note(`Answers to briefs are not taken in. ${describeFailure(failure)}`);
  }
}

function backlogLines(stories: Omit<StorySummary, 'words'>[]): string[] {
  const width = stories.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const indent = ' '.repeat(width + 12);
  return stories.flatMap(({ id, status, title, archived, blockers, firstBlocker, waitsFor, importNews }) => [
    `${id.padEnd(width)}  ${STATUS_NAMES[status].padEnd(8)}  ${oneLine(title)}${archived ? ' (archived)' : ''}`,
    ...(firstBlocker && status !== 'draft'
      ? [
          `${indent}${describeCount(blockers)}, for the ${waitsFor.join(' and the ')}: ${oneLine(firstBlocker)}`,
        ]
      : []),
    ...(importNews ? [`${indent}${IMPORT_NEWS_NAMES[importNews]}: “amigos import --story ${id}”`] : []),
  ]);
}

export async function backlogStatus(withArchived: boolean): Promise<Report> {
  await takeInAnswers();
  const list = await call('story.list', {});
  const stories = list.stories
    .filter(({ archived }) => withArchived || !archived)
    .map(({ words, ...summary }) => summary);
  for (const failure of list.unreadable) note(`amigos: ${describeFailure(failure)}`);
  return {
    json: { stories, unreadable: list.unreadable },
    text: backlogLines(stories).join('\n') || 'No stories yet. Add some with “amigos import FILE”.',
    status: list.unreadable.length > 0 ? 2 : 0,
  };
}

function itemLines({ story, amendments }: StoryView, listed: ListedItem): string[] {
  const { id, list, noun, text, origin } = listed;
  const item = findItem<StoryItem>(story[list], id);
  const state = isWithdrawn(item) ? 'gone' : item.state;
  const shownState = 'options' in item && item.state !== 'rejected' ? questionState(item) : state;
  return [
    `  ${id}  ${shownState.padEnd(8)}  ${noun}: ${oneLine(text)}  (${describeOrigin(origin)})`,
    ...itemDetails(story, item, amendments).map(
      (line) => `${' '.repeat(id.length + 14)}${line.replace(/\s*\n\s*/g, ' ')}`,
    ),
  ];
}

/** Where a story stands, in one line. */
export function statusLine({ story, status, blockers, withoutExample }: StoryView): string {
  if (blockers.length > 0) return `${describeCount(blockers.length)}: “amigos status ${story.id}”.`;
  if (status !== 'ready') return `Its status is ${status}.`;
  const writers = [
    ...(withoutExample.some(({ table, proposal }) => !table && !proposal)
      ? [`“amigos refine ${story.id}”`]
      : []),
    ...(withoutExample.some(({ table, proposal }) => table && !proposal)
      ? [`“amigos table ${story.id} --scenarios”`]
      : []),
  ];
  const first =
    writers.length > 0
      ? `Write the missing examples with ${writers.join(' and ')}`
      : 'Accept the proposed examples';
  return withoutExample.length > 0
    ? `It is ready. ${first}, or approve it without them: “amigos approve ${story.id}”.`
    : `It is ready: “amigos approve ${story.id}”.`;
}

function staleLines({ item, changes, update, columns }: StaleItem): string[] {
  const block = (label: string, text: string): string[] =>
    text.split('\n').map((line, at) => `      ${(at === 0 ? label : '').padEnd(8)}${line}`);
  const ways = `${update === null ? '' : `“amigos accept ${item} --update” takes that, `}“amigos accept ${item}” keeps it as it is, “amigos reject ${item}” withdraws it.`;
  return [
    ...changes.flatMap(({ before, after, against }) => [
      ...block(against ? 'said' : 'was', before),
      ...block(against ? 'answer' : 'now', after ?? '(gone)'),
    ]),
    ...(update === null ? [] : block('update', [update, ...changeLines(columns)].join('\n'))),
    `      ${ways}`,
  ];
}

function openLines(view: StoryView): string[] {
  const { status, blockers, stale, deferred, importNews } = view;
  const line = ({ item, kind, message }: Blocker): string =>
    `  ${item ? `${item}  ` : ''}${kind}: ${oneLine(message)}`;
  // Proposals stand among the items, and before a review the whole draft is unused.
  const caveats = caveatsOf(view).filter(({ kind }) => kind !== 'proposals' && status !== 'draft');
  return [
    ...(importNews
      ? ['', `${IMPORT_NEWS_NAMES[importNews.kind]}: “amigos import --story ${view.story.id}”`]
      : []),
    ...caveatLines(caveats),
    ...(deferred.length > 0
      ? ['', 'Deferred:', ...deferred.map((one) => `${line(one)} (${oneLine(one.reason)})`)]
      : []),
    '',
    blockers.length > 0 ? `${describeCount(blockers.length)}:` : statusLine(view),
    ...blockers.flatMap((blocker) => [
      line(blocker),
      ...missingClauseParts(view.story).flatMap(({ message, command }) =>
        message === blocker.message ? `      Or run “${command}”.` : [],
      ),
      ...(blocker.against
        ? [
            `      “amigos rules settle ${view.story.id} ${blocker.item} HOW” settles it: narrow, prevail, yield or amend.`,
          ]
        : []),
      ...stale.flatMap((one) =>
        blocker.kind === 'stale' && one.item === blocker.item ? staleLines(one) : [],
      ),
    ]),
  ];
}

export async function storyStatus(reference: string): Promise<Report> {
  await takeInAnswers(reference);
  const view = await call('story.get', { story: reference });
  const { story, title, status, clause, blockers, findings, file, stale, deferred, unused, withoutExample } =
    view;
  const questionOf = (id: string): Question | undefined => story.questions.find((each) => each.id === id);
  const items = listItems({ ...story, questions: ranked(story.questions) });
  const lines = [
    `${story.id}  ${STATUS_NAMES[status]}  ${oneLine(title)}`,
    clauseSentence(clause, story.language),
    ...(items.length > 0 ? ['', 'Items:', ...items.flatMap((item) => itemLines(view, item))] : []),
    ...openLines(view),
  ];
  const listed = items.map(({ id, list, state, origin, text }) => {
    const { options, resolution, recommended, cost, waiting, suggested, says, contradicts, affects } =
      questionOf(id) ?? {};
    const asked = { options, resolution, recommended, cost, waiting, suggested, says, contradicts, affects };
    return { id, list, state, origin, text, ...asked };
  });
  return {
    json: {
      story: story.id,
      title,
      status,
      file,
      clause,
      items: listed,
      blockers,
      findings,
      stale,
      deferred,
      unused,
      withoutExample,
    },
    text: lines.join('\n'),
  };
}
