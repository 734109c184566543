import { followChanges } from '../../shared/basis/follow';
import { staleItems } from '../../shared/basis/stale';
import { answerInForce, answerSchema, currentAnswers, type Answer } from '../../shared/briefs/answer';
import type { Approved } from '../../shared/lock/approval';
import { differenceOf, isEmpty } from '../../shared/lock/difference';
import { wordingOf } from '../../shared/lock/wording';
import type { Story } from '../../shared/story/story';
import { printJson } from '../files/stored-file';
import { isAmending } from '../gate/lock-state';
import { followAnswers } from './apply-answer';
import { answerFile } from './brief-paths';
import { withTicks } from './parse-brief';
import type { Thread } from './thread';

export interface Recording {
  files: { file: string; content: string; expected: string | null }[];
  effects: string[];
}

/** What the change from `before` means for the story's approval. */
function effectOnApproval(before: Story, story: Story, approval: Approved): string[] {
  if (isEmpty(differenceOf(wordingOf(before, []), wordingOf(story, [])))) return [];
  if (!isAmending(story, approval)) return ['The story is as it was approved again.'];
  const what = isAmending(before, approval) ? 'changes the pending' : 'opens an';
  return [`This ${what} amendment. The approved text stands until the owner approves it.`];
}

/** The records that a brief lacks, and the brief with the boxes of the standing answers ticked. */
export function answerFiles(thread: Thread, answers: Answer[]): Recording['files'] {
  const { file, text, records } = thread;
  const files: Recording['files'] = answers
    .filter(({ id }) => !records.some((record) => record.id === id))
    .map((answer) => ({
      file: answerFile(file, answer.id),
      content: printJson(answerSchema.parse(answer)),
      expected: null,
    }));
  const ticked = withTicks(
    text,
    thread,
    new Set(currentAnswers(answers).flatMap(({ option }) => option ?? [])),
  );
  if (ticked !== text) files.push({ file, content: ticked, expected: text });
  return files;
}

/**
 * The files that give one copy of a brief all of `answers`; `story` is changed in place to follow them.
 * Every clone works out the same bytes from the same answers, so that their commits merge.
 */
export function recordAnswers(
  thread: Thread,
  answers: Answer[],
  story: Story | undefined,
  approval: Approved | undefined,
): Recording {
  const approved = approval?.retired === false;
  const { brief, records } = thread;
  const files = answerFiles(thread, answers);
  if (!story) return { files, effects: ['Its story is not here, so only the answer is recorded.'] };
  const inForce = answerInForce(answers);
  if (inForce && inForce.id === answerInForce(records)?.id)
    return { files, effects: ['It agrees with the earlier answer, so the story is unchanged.'] };
  const before = structuredClone(story);
  const effects = followAnswers(story, brief, answers);
  if (inForce) followChanges(before, story, { stamp: { by: inForce.by, at: inForce.at }, approved });
  const wasStale = new Set(staleItems(before).map(({ item }) => item));
  effects.push(...staleItems(story).flatMap(({ item, message }) => (wasStale.has(item) ? [] : message)));
  if (approved) effects.push(...effectOnApproval(before, story, approval));
  return { files, effects };
}
