import type { Brief } from '../../shared/briefs/brief';
import { Failure } from '../../shared/contract/failure';
import { oneLine } from '../../shared/markdown/print';
import type { Story } from '../../shared/story/story';
import { optionIn } from '../../shared/trackers/compose-comment';
import type { Replies, TicketReply } from '../../shared/trackers/views';
import { findBrief } from '../inbox/inbox';
import type { Session } from '../session/session';
import { withoutSecrets } from '../sources/secrets';
import { linkedTicket } from './linked-ticket';
import { sortComments } from './signature';
import type { Comment } from './tracker';

export async function briefWithStory(
  session: Session,
  reference: string,
): Promise<{ brief: Brief; story: Story }> {
  const { home, story } = await findBrief(session, reference);
  if (!story) throw new Failure('not-found', 'This brief’s story is on another branch. Switch to it first.');
  return { brief: home.brief, story };
}

function replyOf({ id, author, at, text, restricted }: Comment, brief: Brief, key: string): TicketReply {
  // What a reply quotes is the question, not the answer.
  const own = withoutSecrets(text.replace(/^>.*\n?/gm, '').trim() || text.trim());
  const option = optionIn(own, brief);
  const origin = `${author.name} replied on ${key}, ${at.slice(0, 10)}`;
  const why = `${origin}: “${oneLine(own)}”`;
  const answer = option ? { option, why } : { text: own, why };
  return { id, author: author.name, at, text: own, restricted: Boolean(restricted), answer };
}

/** Trackers' comments have no threads that all of them share, so every later comment may be the reply. */
export async function readReplies(
  session: Session,
  reference: string,
  signal: AbortSignal,
): Promise<Replies> {
  const { brief, story } = await briefWithStory(session, reference);
  const live = await (await linkedTicket(session, story, signal)).read();
  const comments = await live.comments();
  const { signed, others } = sortComments(comments);
  const posted = signed.find(({ subject }) => subject === `brief ${brief.id}`);
  const later = posted ? comments.slice(comments.findIndex(({ id }) => id === posted.id)) : [];
  const replies = later.filter((comment) => others.includes(comment) && comment.text.trim());
  const { key, title, url } = live;
  return {
    ticket: { key, title, url },
    postedAt: posted?.at,
    replies: replies.map((each) => replyOf(each, brief, key)),
  };
}
