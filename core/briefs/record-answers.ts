import { answerInForce, answerSchema, standingAnswers, type Answer } from '../../shared/briefs/answer';
import { accepted } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { printJson } from '../files/stored-file';
import { followAnswers } from './apply-answer';
import { answerFile } from './brief-paths';
import { withTicks } from './parse-brief';
import type { Thread } from './thread';

export interface Recording {
  files: { file: string; content: string; expected: string | null }[];
  effects: string[];
}

/** What an approval of the story would hold. */
function behaviourOf(story: Story): string {
  return JSON.stringify([
    accepted(story.claims).map(({ text }) => text),
    accepted(story.scenarios).map(({ gherkin }) => gherkin),
    accepted(story.tables).map(({ rules }) => rules),
  ]);
}

/**
 * The files that give one copy of a brief all of `answers`; `story` is changed in place to follow them.
 * Every clone works out the same bytes from the same answers, so that their commits merge.
 */
export function recordAnswers(
  thread: Thread,
  answers: Answer[],
  story: Story | undefined,
  approved: boolean,
): Recording {
  const { brief, file, text, records } = thread;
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
    new Set(standingAnswers(answers).flatMap(({ option }) => option ?? [])),
  );
  if (ticked !== text) files.push({ file, content: ticked, expected: text });

  if (!story) return { files, effects: ['Its story is not here, so only the answer is recorded.'] };
  const inForce = answerInForce(answers);
  if (inForce && inForce.id === answerInForce(records)?.id)
    return { files, effects: ['It agrees with the earlier answer, so the story is unchanged.'] };
  const before = behaviourOf(story);
  const effects = followAnswers(story, brief, answers, approved);
  if (approved && behaviourOf(story) !== before)
    effects.push('This opens an amendment. The approved text stands until the owner approves it.');
  return { files, effects };
}
