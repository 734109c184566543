import { answerInForce, briefStatus, type Answer } from '../../shared/briefs/answer';
import { flagsOf } from '../../shared/briefs/flags';
import type { BriefView, Inbox } from '../../shared/briefs/view';
import { Failure, type FailureData } from '../../shared/contract/failure';
import { titleOf } from '../../shared/story/clause';
import type { Story } from '../../shared/story/story';
import { briefsFolder } from '../briefs/brief-paths';
import { sourceChanged } from '../sources/source-changed';
import { answerInStory, byTime, checkoutThreads, storyIfReadable, storyThreads } from '../briefs/thread';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';
import { branchCopies, copyOf, type Copy } from './copies';

type Reader = Pick<Session, 'host' | 'workspace' | 'stamp'>;

/** For work that waits its turn, by when the user may have opened another workspace. */
export function pinned(session: Session): Reader {
  return { host: session.host, workspace: session.workspace, stamp: (as) => session.stamp(as) };
}

/** One brief, wherever it is. */
export interface Gathered {
  /** Where an answer goes: the checkout if it has the brief, or else the asker's branch. */
  home: Copy;
  copies: Copy[];
  /** From every copy, oldest first. */
  answers: Answer[];
  /** As the checkout has it. */
  story?: Story;
}

function together(workspace: Workspace, home: Copy, copies: Copy[]): Gathered {
  const story = storyIfReadable(workspace, home.brief.story);
  // A record comes last, so it takes the place of the tick that it was made from.
  const given = [...copies.flatMap(({ ticks }) => ticks), ...copies.flatMap(({ records }) => records)];
  const onCard = home.records.length === 0 ? answerInStory(home, story) : [];
  const isCopied = ({ by, at }: Answer): boolean => given.some((other) => other.by === by && other.at === at);
  const all = [...onCard.filter((answer) => !isCopied(answer)), ...given];
  return {
    home,
    copies,
    story,
    answers: [...new Map(all.map((each) => [each.id, each])).values()].sort(byTime),
  };
}

/** Every brief of the checkout and of the fetched branches, or those of one story. */
export async function gather(
  session: Reader,
  story?: string,
): Promise<{ gathered: Gathered[]; unreadable: FailureData[] }> {
  const { workspace } = session;
  const fetched = await branchCopies(workspace);
  const own = story ? storyThreads(workspace, story) : checkoutThreads(workspace);
  const copies: Copy[] = [];
  for (const thread of own.threads)
    copies.push(await copyOf(workspace, thread, { me: () => session.stamp() }));
  copies.push(...fetched.copies.filter(({ brief }) => !story || brief.story === story));

  const byFile = new Map<string, Copy[]>();
  for (const copy of copies) byFile.set(copy.file, [...(byFile.get(copy.file) ?? []), copy]);
  const inStory = ({ place }: FailureData): boolean =>
    !story || Boolean(place?.file.startsWith(`${briefsFolder(workspace)}/${story}/`));
  return {
    gathered: [...byFile.values()].flatMap((same) => (same[0] ? together(workspace, same[0], same) : [])),
    unreadable: [...own.unreadable, ...fetched.unreadable.filter(inStory)],
  };
}

/** Finds a brief by its id, the start of it or its file. A mangled one fails with its file and line. */
export async function findBrief(session: Reader, reference: string): Promise<Gathered> {
  const wanted = reference.replace(/^.*[\\/]|\.md$/g, '').toLowerCase();
  const { gathered, unreadable } = await gather(session);
  const exact = gathered.find(({ home }) => home.brief.id === wanted);
  const near = gathered.filter(({ home }) => wanted.length > 2 && home.brief.id.startsWith(wanted));
  const found = exact ?? (near.length === 1 ? near[0] : undefined);
  const broken = unreadable.find(({ place }) => place?.file.includes(`/${found?.home.brief.id ?? wanted}.`));
  // A branch's copy does not stand in for one that is mangled in the checkout.
  const hidden = found?.home.branch && session.workspace.readBytes(found.home.file);
  if (broken && (!found || hidden)) throw new Failure(broken.code, broken.message, broken.place);
  if (found) return found;
  if (near.length > 1) {
    const ids = near.map(({ home }) => home.brief.id).join(', ');
    throw new Failure('ambiguous', `“${reference}” fits several briefs: ${ids}.`);
  }
  const advice =
    session.host.kind === 'cli' ? '“amigos brief list” shows them all.' : 'Its branch may have been deleted.';
  throw new Failure('not-found', `No brief has the id “${reference}”. ${advice}`);
}

export function briefView(workspace: Workspace, { home, copies, answers, story }: Gathered): BriefView {
  const { brief, file } = home;
  const status = briefStatus(answers);
  const citation = status === 'resolved' ? answerInForce(answers)?.citation : undefined;
  // A passage on another branch cannot be judged by this checkout's files.
  const changed = Boolean(citation && !home.branch && sourceChanged(workspace, citation));
  const given = ({ records, ticks }: Copy): string[] => [...records, ...ticks].map(({ id }) => id);
  const ahead = copies.find((copy) => given(copy).some((id) => !given(home).includes(id)));
  const needsOwner = status === 'disagreement' || changed;
  return {
    brief,
    file,
    storyTitle: story
      ? titleOf(story)
      : (/the story “(.+?)”\./.exec(brief.prose.context)?.[1] ?? brief.story),
    status,
    waitsFor: status === 'open' ? brief.to : needsOwner ? 'owner' : null,
    answers,
    flags: flagsOf(brief, status === 'open' ? story : undefined),
    branch: (home.branch ?? ahead?.branch)?.name ?? null,
    inCheckout: !home.branch,
    sourceChanged: changed,
  };
}

function inboxOrder(a: BriefView, b: BriefView): number {
  const rank = ({ waitsFor, brief }: BriefView): number => (waitsFor ? Number(!brief.blocking) : 2);
  const newestAnswerFirst = byTime(b.answers.at(-1) ?? b.brief, a.answers.at(-1) ?? a.brief);
  return rank(a) - rank(b) || (a.waitsFor ? byTime(a.brief, b.brief) : newestAnswerFirst);
}

export async function readInbox(session: Reader, story?: string): Promise<Inbox> {
  const { workspace } = session;
  const { gathered, unreadable } = await gather(session, story);
  return { briefs: gathered.map((each) => briefView(workspace, each)).sort(inboxOrder), unreadable };
}
