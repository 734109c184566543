import type { z } from 'zod';
import type { AnsweredRound } from '../../shared/api/personas';
import type { TurnContext } from '../../shared/personas/intake';
import { digest, stateFor } from '../../shared/personas/memory';
import type { Review } from '../../shared/personas/review';
import { takeReview } from '../../shared/personas/take-review';
import { titleOf } from '../../shared/story/clause';
import { SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import type { Story } from '../../shared/story/story';
import type { Turn } from '../../shared/story/turn';
import { quoted } from '../../shared/text/plain-text';
import { changeStory, isApproved } from '../editing/change-story';
import { sha256 } from '../files/sha256';
import { readAnswer } from '../models/read-answer';
import type { Session } from '../session/session';
import { sourcesOf } from '../sources/story-sources';
import { findStory, readStories } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { ANSWERS } from './answers';
import { readTicket, ticketFor } from './compose-request';
import { composeFollowUp, repairsSchema, reviewOfRepairs } from './follow-up';
import { readReply, SEND_AGAIN, unusable } from './read-reply';
import { checkToday, quotable, readReview, unsaidNotes } from './read-review';
import { roundOf } from './round';

type Fields = Record<string, unknown>;
type Part = { seat: Seat; review: Review } & Pick<TurnContext, 'notes' | 'today'>;

const textIn = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

function checkStory(workspace: Workspace, story: Story, fields: Fields): void {
  const id = textIn(fields.story);
  if (id === story.id) return;
  if (!id)
    throw unusable(
      'The reply does not say which story it is for.',
      `${SEND_AGAIN} Keep "story" and "request".`,
    );
  const other = readStories(workspace).stories.find((candidate) => candidate.id === id);
  const named = other ? `${quoted(titleOf(other))} (${id})` : quoted(id);
  throw unusable(
    `The reply is for another story, ${named}, and this is ${quoted(titleOf(story))} (${story.id}).`,
  );
}

function validated<Schema extends z.ZodType>(value: unknown, schema: Schema, what: string): z.output<Schema> {
  const answer = readAnswer(JSON.stringify(value), schema);
  if ('value' in answer) return answer.value;
  throw unusable(
    `${what} has the wrong shape (${answer.fault}).`,
    `${SEND_AGAIN} Mend this: ${answer.fault}.`,
  );
}

/** A list under a name that nothing reads would be lost without a word. */
function refuseStrangers(fields: Fields, known: readonly string[], what: string): void {
  const holdsItems = (value: unknown): boolean =>
    typeof value === 'object' && Object.keys(value ?? {}).length > 0;
  const stranger = Object.keys(fields).find((name) => !known.includes(name) && holdsItems(fields[name]));
  if (stranger === undefined) return;
  const fault = `${what} has no field ${JSON.stringify(stranger.slice(0, 60))}`;
  throw unusable(`The reply has the wrong shape: ${fault}.`, `${SEND_AGAIN} Mend this: ${fault}.`);
}

async function partsOf(session: Session, story: Story, fields: Fields): Promise<Part[]> {
  if (fields.repairs) {
    const repairs = validated(fields, repairsSchema, 'The reply');
    const { review, notes } = reviewOfRepairs(session, story, repairs);
    return [{ seat: 'tester', review: { ...review, says: 'I have looked at the faults.' }, notes }];
  }
  const seats = seatSchema.options.filter((seat) => Object.keys(fields[seat] ?? {}).length > 0);
  refuseStrangers(fields, seatSchema.options, 'the answer');
  if (seats.length === 0) throw unusable('The reply has no seat’s answer in it.', SEND_AGAIN);
  const parts: Part[] = [];
  for (const seat of seats) {
    const answer = validated(fields[seat], ANSWERS[seat], `The answer under "${seat}"`);
    refuseStrangers(fields[seat] as Fields, SEATS[seat].fields, `"${seat}"`);
    const language = parts[0]?.review.language;
    const { review, notes } = readReview(story, seat, { ...answer, language: answer.language || language });
    const code = await checkToday(session.workspace, review);
    parts.push({ seat, review, today: code.today, notes: [...notes, ...code.notes] });
  }
  return parts;
}

/** Takes in a pasted reply: all of it as one step to undo, or none of it. */
export async function takeReply(
  session: Session,
  { story: reference, text, reviewer }: { story: string; text: string; reviewer: string },
): Promise<AnsweredRound> {
  const { workspace } = session;
  const before = findStory(workspace, reference);
  const fields = readReply(text);
  checkStory(workspace, before, fields);
  const parts = await partsOf(session, before, fields);
  const known = await sourcesOf(workspace, before);
  const ticket = readTicket(textIn(fields.request));
  const pasted = sha256(JSON.stringify(fields)).slice(0, 12);
  // The chat repeats what the person said, and the ticket shows whether it did so truly.
  // An agent could compute a ticket, and no person speaks in its rounds.
  const byAgent = session.agent !== undefined;
  const reply = !byAgent && digest(textIn(fields.reply)) === ticket.reply ? textIn(fields.reply) : undefined;

  const turns: Turn[] = [];
  const story = await changeStory(workspace, before.id, session.stamp(), (now) => {
    if (now.conversation.some((turn) => turn.pasted === pasted)) return;
    const { draft, decisions } = ticketFor(now);
    const isCurrent = draft === ticket.draft && decisions === ticket.decisions;
    const common = {
      ...quotable(workspace, known),
      ...{ reviewer, reply, pasted, about: ticket.about, again: ticket.again },
      approved: isApproved(workspace, now.id),
      byAgent,
      labels: new Map<string, string>(),
    };
    for (const { seat, review, notes = [], today } of parts) {
      // Of a story that was edited meanwhile the seat saw an earlier state, so it has something to do again.
      const saw = isCurrent ? stateFor(now, seat) : { draft: ticket.draft, decisions: ticket.decisions };
      const turn = takeReview(now, review, {
        ...{ ...common, seat, today },
        saw: fields.repairs ? undefined : saw,
        notes: [...notes, ...unsaidNotes(now, known)],
        fresh: turns.flatMap(({ items }) => items),
      });
      now.conversation.push(turn);
      turns.push(turn);
    }
  });
  const items = story.conversation.flatMap((turn) => (turn.pasted === pasted ? turn.items : []));
  const followUp = fields.repairs ? null : composeFollowUp(session, story, items);
  return { ...roundOf(story, [reviewer], turns), followUp };
}
