import { describeFailure, failureOf } from '../../shared/contract/failure';
import { clauseSentence } from '../../shared/story/clause';
import { listItems, type ListedItem } from '../../shared/story/describe-item';
import { describeOrigin } from '../../shared/story/item';
import { CLOSING_NAMES, type Question } from '../../shared/story/question';
import { STATUS_NAMES } from '../../shared/story/readiness';
import type { StorySummary, StoryView } from '../../shared/story/view';
import { plural } from '../../shared/text/plural';
import { call, note, type Report } from '../action';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** A brief may have been answered in an editor or by a pull. A read-only checkout still gets its status. */
async function takeInAnswers(story?: string): Promise<void> {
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
  return stories.flatMap(({ id, status, title, archived, blockers, firstBlocker, waitsFor }) => [
    `${id.padEnd(width)}  ${STATUS_NAMES[status].padEnd(8)}  ${oneLine(title)}${archived ? ' (archived)' : ''}`,
    ...(firstBlocker && status !== 'draft'
      ? [`${indent}${blockers} open, for the ${waitsFor.join(' and the ')}: ${oneLine(firstBlocker)}`]
      : []),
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

function itemLines({ id, state, noun, text, origin }: ListedItem, question?: Question): string[] {
  const { resolution, options = [] } = question ?? {};
  const standing = question && state !== 'rejected' ? (resolution ? 'settled' : 'open') : state;
  const details = [
    ...(resolution ? [`${CLOSING_NAMES[resolution.kind]} by ${resolution.by}: ${resolution.text}`] : []),
    ...(standing === 'open' ? options.map((option, at) => `${at + 1}. ${option.text}`) : []),
  ];
  return [
    `  ${id}  ${standing.padEnd(8)}  ${noun}: ${oneLine(text)}  (${describeOrigin(origin)})`,
    ...details.map((line) => `${' '.repeat(id.length + 14)}${oneLine(line)}`),
  ];
}

/** Where a story stands, in one line. */
export function standingOf({ story, status, blockers }: StoryView): string {
  if (status === 'ready') return `It is ready: “amigos approve ${story.id}”.`;
  return blockers.length > 0
    ? `${plural(blockers.length, 'thing')} still open: “amigos status ${story.id}”.`
    : `Its status is ${status}.`;
}

export async function storyStatus(reference: string): Promise<Report> {
  await takeInAnswers(reference);
  const view = await call('story.get', { story: reference });
  const { story, title, status, clause, blockers, findings, file } = view;
  const questionOf = (id: string): Question | undefined => story.questions.find((each) => each.id === id);
  const items = listItems(story);
  const lines = [
    `${story.id}  ${STATUS_NAMES[status]}  ${oneLine(title)}`,
    clauseSentence(clause, story.language),
    ...(items.length > 0
      ? ['', 'Items:', ...items.flatMap((item) => itemLines(item, questionOf(item.id)))]
      : []),
    '',
    blockers.length > 0 ? 'Still open:' : standingOf(view),
    ...blockers.map(({ item, kind, message }) => `  ${item ? `${item}  ` : ''}${kind}: ${oneLine(message)}`),
  ];
  const listed = items.map(({ id, list, state, origin, text }) => {
    const { options, resolution } = questionOf(id) ?? {};
    return { id, list, state, origin, text, options, resolution };
  });
  return {
    json: { story: story.id, title, status, file, clause, items: listed, blockers, findings },
    text: lines.join('\n'),
  };
}
