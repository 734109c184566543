import type { RoundRequest } from '../../shared/api/personas';
import { digest, isUpToDate, stateFor, waitsForAnalyst } from '../../shared/personas/memory';
import { titleOf } from '../../shared/story/clause';
import { ID_PATTERN } from '../../shared/story/ids';
import { SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import type { Story } from '../../shared/story/story';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import { sourcesOf } from '../sources/story-sources';
import { describeShape } from './answer-shape';
import { ANSWERS } from './answers';
import { instructionsFor, storyPrompt, type Asking } from './compose-question';
import { repositoryContext } from './repository-context';
import { storyToRefine } from './round';

/** What a request was made from. The reply hands it back, so nothing is stored between the two. */
export interface Ticket {
  draft: string;
  decisions: string;
  /** The digest of what the person said. */
  reply?: string;
  about?: string;
  again?: boolean;
}

export function ticketFor(story: Story, { reply, about, again }: Omit<Asking, 'seat'> = {}): Ticket {
  const { draft, decisions } = stateFor(story, 'ba');
  return { draft, decisions, reply: reply && digest(reply), about, again };
}

function printTicket({ draft, decisions, reply, about, again }: Ticket): string {
  return [draft, decisions, again ? 'again' : '', reply, about].join('-').replace(/-+$/, '');
}

export function readTicket(text: string): Ticket {
  const [draft = '', decisions = '', again, reply, about = ''] = text.trim().split('-');
  return {
    draft,
    decisions,
    again: Boolean(again),
    reply,
    about: ID_PATTERN.test(about) ? about : undefined,
  };
}

function seatsWithWork(story: Story, wanted: Seat[]): Seat[] {
  const due = wanted.filter((seat) => !isUpToDate(story, seat));
  // Whether the story can be tested now is the analyst's to say, and the others answer in the same reply.
  return wanted.includes('ba') && !due.includes('ba') && waitsForAnalyst(story) ? [] : due;
}

function shapeFor(story: Story, seats: Seat[], asking: Omit<Asking, 'seat'>): string {
  const given = { story: story.id, request: printTicket(ticketFor(story, asking)), reply: asking.reply };
  const fields = [
    ...Object.entries(given).flatMap(([name, value]) => (value ? `"${name}": ${JSON.stringify(value)}` : [])),
    ...seats.map((seat) => `"${seat}": ${describeShape(ANSWERS[seat])}`),
  ];
  return `{\n  ${fields.join(',\n  ')}\n}`;
}

/** One text that has any model take the seats in turn. */
export async function composeRequest(
  session: Session,
  { story: reference, seats: chosen, ...asking }: Omit<Asking, 'seat'> & { story: string; seats: Seat[] },
): Promise<RoundRequest> {
  const { workspace } = session;
  const story = storyToRefine(workspace, reference, asking.about);
  const wanted = seatSchema.options.filter((seat) => chosen.includes(seat));
  const seats = asking.reply !== undefined || asking.again ? wanted : seatsWithWork(story, wanted);
  const [seat] = seats;
  if (!seat) return { request: null, seats, pictures: [] };

  const known = await sourcesOf(workspace, story);
  const order = seats.map((one) => `${SEATS[one].name} (\`${one}\`)`).join(', then ');
  const parts = [
    `Please refine the user story ${JSON.stringify(titleOf(story))}. Take these seats in turn: ${order}.`,
    instructionsFor(session, seats),
    await repositoryContext(workspace, story, seats, known),
    storyPrompt(story, { ...asking, seat }),
    readTemplate(session, 'prompts/whole-round.md').trim(),
    shapeFor(story, seats, asking),
  ];
  const request = `${parts.filter(Boolean).join('\n\n')}\n`;
  return { request, seats, pictures: known.pictures.map(({ file }) => file) };
}
