import type { CommentRequest, CommentSubject } from '../../shared/api/trackers';
import { Failure } from '../../shared/contract/failure';
import type { Story } from '../../shared/story/story';
import { briefComment, storyComment } from '../../shared/trackers/compose-comment';
import type { Block } from '../../shared/trackers/markup';
import type { CommentPreview, Posted } from '../../shared/trackers/views';
import { postedBriefs } from '../briefs/undo-raising';
import { sha256 } from '../files/sha256';
import { currentApproval } from '../gate/current-approval';
import { homeFinder } from '../gate/judge-features';
import { lockStateOf } from '../gate/lock-state';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';
import { isFault, TrackerFault } from './faults';
import { linkedTicket, movedNotice } from './linked-ticket';
import { briefWithStory } from './replies';
import { sign, sortComments, type Signed } from './signature';
import type { Comment, LiveTicket, Tracker } from './tracker';
import { inPostingTurn, sendOnce } from './unconfirmed';

interface Composed {
  story: Story;
  subject: string;
  /** The fullest first. */
  versions: Block[][];
}

interface Plan {
  preview: CommentPreview;
  live: LiveTicket;
  subject: string;
  body: string;
  target?: Comment;
}

async function compose(session: Session, about: CommentSubject): Promise<Composed> {
  if ('brief' in about) {
    const { brief, story } = await briefWithStory(session, about.brief);
    return { story, subject: `brief ${brief.id}`, versions: [briefComment(brief, about.audience)] };
  }
  const { workspace } = session;
  const story = findStory(workspace, about.story);
  const approval = currentApproval(workspace, story.id);
  if (!approval)
    throw new Failure('not-approved', 'This story is not approved yet, so there is nothing to post.');
  const file = homeFinder(workspaceGate(workspace).layout)(approval)?.file ?? approval.file;
  const approved = { ...approval, file, lock: lockStateOf(workspace, story) };
  return {
    story,
    subject: `story ${story.id}`,
    versions: [true, false].map((steps) => storyComment(approved, steps)),
  };
}

function fitting(
  { subject, versions }: Composed,
  { print, longestComment }: Tracker,
): ReturnType<typeof sign> {
  const fits = ({ blocks }: { blocks: Block[] }): boolean => print(blocks).length <= longestComment;
  const whole = versions.map((blocks) => sign(subject, blocks)).find(fits);
  if (whole) return whole;
  const rest: Block = {
    kind: 'paragraph',
    text: 'The rest does not fit in a comment. It is in the repository.',
  };
  for (let kept = versions.at(-1) ?? []; ;) {
    kept = kept.slice(0, -1);
    const cut = sign(subject, [...kept, rest]);
    if (kept.at(-1)?.kind !== 'heading' && fits(cut)) return cut;
  }
}

/** A token for an automated job belongs to nobody. */
async function ownId(tracker: Tracker): Promise<string | undefined> {
  try {
    return (await tracker.account()).id;
  } catch (error) {
    if (isFault(error, 'forbidden')) return undefined;
    throw error;
  }
}

function noticesAbout({ author, edited }: Comment & Signed, isOwn: boolean): string[] {
  return [
    ...(edited
      ? ['Somebody has edited this comment in the tracker. An update would overwrite their words.']
      : []),
    ...(isOwn ? [] : [`${author.name} posted this comment. The tracker may not let you update it.`]),
  ];
}

async function plan(session: Session, { about, asNew }: CommentRequest, signal: AbortSignal): Promise<Plan> {
  const composed = await compose(session, about);
  const { subject } = composed;
  const { tracker, known, read } = await linkedTicket(session, composed.story, signal);
  const { blocks, edition } = fitting(composed, tracker);
  const live = await read();
  const comments = await live.comments();
  const earlier = sortComments(comments).signed.filter((each) => each.subject === subject);
  const me = earlier.length > 0 ? await ownId(tracker) : undefined;
  const isOwn = ({ author }: Comment): boolean => me === undefined || author.id === me;
  // Even `asNew` goes on with the user's own untouched comment, or a retry of it would add another.
  const current =
    earlier.findLast((each) => isOwn(each) && !each.edited) ?? (asNew ? undefined : earlier.at(-1));
  const action = !current ? 'add' : current.edition === edition && !current.edited ? 'none' : 'update';
  const { key, title, url } = live;
  const bearing = comments.flatMap(({ id, text }) =>
    text.replaceAll('`', '').includes(subject) ? [id, text] : [],
  );
  const preview: CommentPreview = {
    ticket: { key, title, url },
    action,
    blocks,
    current: current && { author: current.author.name, at: current.at, text: current.text },
    notices: [
      ...movedNotice(known, live),
      ...(current && action === 'update' ? noticesAbout(current, isOwn(current)) : []),
    ],
    overwrites: Boolean(current?.edited),
    mayBeNew: Boolean(current && (current.edited || !isOwn(current))),
    digest: sha256(JSON.stringify([url, blocks, bearing, current?.id])).slice(0, 12),
  };
  return { preview, live, subject, body: tracker.print(blocks), target: current };
}

export async function previewComment(
  session: Session,
  request: CommentRequest,
  signal: AbortSignal,
): Promise<CommentPreview> {
  return (await plan(session, request, signal)).preview;
}

/** It looks at the ticket first, so whatever an earlier attempt achieved is not done again. */
export function postComment(
  session: Session,
  request: CommentRequest & { digest: string },
  signal: AbortSignal,
): Promise<Posted> {
  return inPostingTurn(session.user, async () => {
    const { preview, live, subject, body, target } = await plan(session, request, signal);
    const { ticket } = preview;
    if (preview.action === 'none') return { ticket, outcome: 'unchanged' };
    if (preview.digest !== request.digest)
      throw new Failure(
        'changed-meanwhile',
        'The comment, its ticket or the choice to add a new one has changed since the preview, so nothing was posted. Look at it again.',
      );
    try {
      if (target) await live.editComment(target.id, body);
      else await sendOnce(session.user, `${subject} on ${live.url}`, () => live.addComment(body));
    } catch (error) {
      if (!(error instanceof TrackerFault) || !error.mayHaveArrived) throw error;
      const after = await plan(session, request, signal).catch(() => undefined);
      if (after?.preview.action !== 'none')
        throw new Failure(
          error.code,
          `The comment is not confirmed. ${error.message} A retry looks at ${ticket.key} first, and does not post twice.`,
        );
    }
    if ('brief' in request.about)
      postedBriefs(session.workspace).add((await briefWithStory(session, request.about.brief)).brief.id);
    return { ticket, outcome: target ? 'updated' : 'added' };
  });
}
