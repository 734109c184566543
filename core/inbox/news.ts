import { describeAnswer } from '../../shared/briefs/answer';
import type { BriefView, Inbox } from '../../shared/briefs/view';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

export interface News {
  title: string;
  body: string;
}

const SINGLY = 3;
const seenIn = oncePer((_: Workspace) => new Set<string>());

/** Returns whether it is new. What the user does in this process is marked beforehand, so it is no news to them. */
export function markSeen(workspace: Workspace, id: string): boolean {
  const ids = seenIn(workspace);
  return !ids.has(id) && Boolean(ids.add(id));
}

function newsOf(workspace: Workspace, { brief, status, answers, sourceChanged }: BriefView): News[] {
  const isNew = markSeen(workspace, brief.id);
  const answer = answers.filter(({ id }) => markSeen(workspace, id)).at(-1);
  const body = brief.question;
  if (sourceChanged && markSeen(workspace, `${brief.id} changed`))
    return [{ title: 'A cited source has changed', body }];
  if (answer && status === 'disagreement') return [{ title: 'Two answers disagree', body }];
  if (answer) {
    const title = answer.citation ? 'A source settled a question' : `${answer.by} answered`;
    return [{ title, body: `${body} ${describeAnswer(answer)}` }];
  }
  return isNew && status === 'open' ? [{ title: `${brief.by} asks the ${brief.to}`, body }] : [];
}

/** What has happened since the inbox was last looked at. */
export function newsIn(workspace: Workspace, { briefs }: Inbox): News[] {
  const news = briefs.flatMap((view) => newsOf(workspace, view));
  return news.length > SINGLY
    ? [{ title: 'News in the inbox', body: `${news.length} briefs are new or answered.` }]
    : news;
}
