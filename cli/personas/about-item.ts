import { Failure } from '../../shared/contract/failure';
import { askAbout } from '../../shared/personas/ask-about';
import { BUILT_IN, findItem } from '../../shared/story/item';
import { call, interruption, type Report } from '../host/action';
import { itemDetails } from '../story/item-details';
import { roundJson, roundText } from './output';
import { printRequest } from './own-chat';

export async function askAboutItem(
  story: string,
  id: string,
  what: 'why' | 'options',
  byChat?: boolean,
): Promise<Report> {
  const input = { story, ...askAbout((await call('story.get', { story })).story, id, what) };
  if (byChat) return printRequest(input);
  const { reviewers } = await call('personas.status', {});
  if (input.seats.some((seat) => reviewers[seat] === BUILT_IN))
    throw new Failure(
      'no-model',
      'The built-in rules cannot converse. Add --ask for a request to carry to any chat, or see “amigos models”.',
    );
  const round = await call('personas.refine', input, { signal: interruption() });
  return { json: roundJson(round), text: await roundText(round) };
}

export async function proposeAmendments(story: string, question: string): Promise<Report> {
  const view = await call('personas.amend', { story, question });
  const item = findItem(view.story.questions, question, 'question');
  const lines = itemDetails(view.story, item, view.amendments);
  return {
    json: { story, question, affects: item.affects },
    text: [...lines, 'What is locked stays until the amendment is accepted and approved.'].join('\n'),
  };
}
