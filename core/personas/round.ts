import type { Round, RoundProgress } from '../../shared/api/personas';
import { Failure } from '../../shared/contract/failure';
import type { TurnRequest } from '../../shared/personas/allowance';
import type { TurnContext } from '../../shared/personas/intake';
import { isUpToDate, stateFor, waitsForAnalyst } from '../../shared/personas/memory';
import type { Review } from '../../shared/personas/review';
import { languageOf, takeReview } from '../../shared/personas/take-review';
import { builtInReview } from '../../shared/reviewer/review';
import { clauseOf, titleOf } from '../../shared/story/clause';
import { BUILT_IN, findItem } from '../../shared/story/item';
import { sumTokens } from '../../shared/story/models';
import { personaOf, type Seat } from '../../shared/story/personas';
import { itemsOf, type Story } from '../../shared/story/story';
import type { Turn } from '../../shared/story/turn';
import { changeStory } from '../editing/change-story';
import { currentApproval } from '../gate/current-approval';
import { askModel, type AskOptions } from '../models/ask-model';
import type { Model } from '../models/client';
import { configuredModel } from '../models/settings';
import type { Context } from '../session/handle';
import { sourcesOf } from '../sources/story-sources';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { composeQuestion } from './compose-question';
import { readPartialAnswer } from './partial-answer';
import { checkToday, quotable, readReview, unsaidNotes } from './read-review';
import { repairGherkin } from './repair';

const PROGRESS_EVERY_MS = 60;

type Reviewed = { review: Review } & Partial<TurnContext>;

async function modelReview(
  story: Story,
  turnRequest: TurnRequest,
  model: Model,
  context: Context<RoundProgress>,
): Promise<Reviewed> {
  const { session, signal, progress } = context;
  const { seat } = turnRequest;
  let written = '';
  let pending: NodeJS.Timeout | undefined;
  const show = (): void => {
    clearTimeout(pending);
    pending = undefined;
    progress({ seat, type: 'writing', ...readPartialAnswer(written) });
  };
  const options: AskOptions = {
    signal,
    onRequest: (request) => progress({ seat, type: 'sent', request }),
    onRetry: (message) => progress({ seat, type: 'notice', message }),
    onText(json) {
      written = json;
      pending ??= setTimeout(show, PROGRESS_EVERY_MS);
    },
  };
  const known = await sourcesOf(session.workspace, story);
  const { question, read } = await composeQuestion(session, story, turnRequest, known);
  const answer = await askModel(model, question, options).finally(show);
  const { review, notes } = readReview(story, seat, answer.value);
  const translated = { ...story, language: languageOf(story, review.language) };
  const repair = await repairGherkin(session, translated, review, model, options);
  const code = await checkToday(session.workspace, review);
  return {
    review,
    ...quotable(session.workspace, known),
    today: code.today,
    read: read().length > 0 ? read() : undefined,
    notes: [...notes, ...answer.notes, ...repair.notes, ...code.notes, ...unsaidNotes(story, known)],
    tokens: sumTokens([answer.tokens, ...repair.tokens]),
  };
}

/** Null when the seat had nothing to look at that it has not seen. */
async function takeTurn(
  id: string,
  turnRequest: TurnRequest & Pick<TurnContext, 'fresh'>,
  model: Model | null,
  context: Context<RoundProgress>,
): Promise<Turn | null> {
  const { workspace } = context.session;
  const { seat, reviewer, reply, again } = turnRequest;
  const before = findStory(workspace, id);
  const seen = !reply && !again && isUpToDate(before, seat, reviewer);
  if (seen && model) return null;
  const { review, ...account }: Reviewed = model
    ? await modelReview(before, turnRequest, model, context)
    : { review: builtInReview(before, personaOf(seat), reply) };

  let turn: Turn | null = null;
  // People may have edited meanwhile, so the review is checked against the story as it is now.
  await changeStory(workspace, id, context.session.stamp(), (story) => {
    const approved = currentApproval(workspace, id) !== undefined;
    const taken = takeReview(story, review, {
      ...turnRequest,
      ...account,
      approved,
      byAgent: context.session.agent !== undefined,
      saw: stateFor(before, seat),
    });
    if (seen && taken.items.length === 0) return;
    story.conversation.push(taken);
    turn = taken;
  });
  return turn;
}

interface RoundInput extends Pick<TurnRequest, 'reply' | 'about' | 'again'> {
  story: string;
  seats: Seat[];
  offline: boolean;
}

/** `about` is an item that the person speaks of. */
export function storyToRefine(workspace: Workspace, reference: string, about?: string): Story {
  const story = findStory(workspace, reference);
  if (!story.draft.trim() && !story.title.trim() && itemsOf(story).length === 0)
    throw new Failure('empty-story', 'This story is empty. Write a draft first.');
  if (about) findItem(itemsOf(story), about);
  return story;
}

export function roundOf(story: Story, reviewers: string[], turns: Turn[]): Round {
  return { story, title: titleOf(story), clause: clauseOf(story), reviewers, turns };
}

export async function runRound(
  { seats, offline, reply, about, again, ...input }: RoundInput,
  context: Context<RoundProgress>,
): Promise<Round> {
  const { session, signal, progress } = context;
  const { workspace } = session;
  const first = storyToRefine(workspace, input.story, about);

  // Chosen once, so that nothing that happens during the round can swap a model for the built-in rules.
  const models = await Promise.all(seats.map((seat) => (offline ? null : configuredModel(session, seat))));
  if (seats.some((seat, at) => seat === 'blind-spot' && !models[at]))
    throw new Failure(
      'no-model',
      'A blind-spot review needs a model. Add one in Settings, or with “amigos models”.',
    );

  const turns: Turn[] = [];
  for (const [at, seat] of seats.entries()) {
    signal.throwIfAborted();
    const model = models[at] ?? null;
    const reviewer = model?.model ?? BUILT_IN;
    progress({ seat, type: 'started', reviewer });
    const followsAnalyst = model && !reply && !again && seats.slice(0, at).includes('ba');
    const fresh = turns.flatMap(({ items }) => items);
    const turn =
      followsAnalyst && waitsForAnalyst(findStory(workspace, first.id))
        ? null
        : await takeTurn(first.id, { seat, reviewer, reply, about, again, fresh }, model, context);
    progress({ seat, type: 'finished', turn });
    if (turn) turns.push(turn);
  }
  const reviewers = [...new Set(models.map((model) => model?.model ?? BUILT_IN))];
  return roundOf(findStory(workspace, first.id), reviewers, turns);
}
