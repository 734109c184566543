import { blocks, oneLine } from '../../shared/markdown/print';
import type { StoryView } from '../../shared/status/view';
import type { Blocker } from '../../shared/story/blocker';
import { decisionsOf, describeClosing } from '../../shared/story/decisions';
import { listItems } from '../../shared/story/describe-item';
import { listed } from './tool';

/** What a person has yet to settle, each with the id that `ask_person` and `raise_brief` take. */
export function openPoints({ story, blockers }: StoryView): string {
  const line = ({ kind, item, message }: Blocker): string => {
    const options = kind === 'question' ? story.questions.find(({ id }) => id === item)?.options : undefined;
    const choices = options?.length ? ` [${options.map(({ text }) => oneLine(text)).join(' | ')}]` : '';
    return `${kind}${item ? ` ${item}` : ''}: ${oneLine(message)}${choices}`;
  };
  return listed('Open, for a person to settle', blockers.map(line));
}

export function describeStory(view: StoryView): string {
  const { story, title, status } = view;
  const items = (state: string): string[] =>
    listItems(story)
      .filter((item) => item.state === state && item.list !== 'questions')
      .map(({ id, noun, text }) => `${noun} ${id}: ${oneLine(text)}`);
  const decisions = decisionsOf(story).map(({ text, resolution }) =>
    oneLine(`${text} → ${describeClosing(resolution)} (${resolution.by})`),
  );
  return blocks(
    `${story.id}: ${oneLine(title)} (${status})`,
    story.draft.trim() && `Draft:\n${story.draft.trim()}`,
    listed('Accepted', items('accepted')),
    listed('Decided', decisions),
    listed('Proposed, for a person to accept or reject', items('proposed')),
    openPoints(view),
  );
}
