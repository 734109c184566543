// Briefs without a session, which would bring the whole product into the script.
import { raiseBrief } from '../../core/briefs/raise-brief';
import { readInbox } from '../../core/inbox/inbox';
import { findStory } from '../../core/story/story-store';
import { configFolder } from '../../core/workspace/config-folder';
import { memorySecrets, type Host } from '../../core/workspace/host';
import { UserSettings } from '../../core/workspace/user-settings';
import { Workspace } from '../../core/workspace/workspace';
import type { BriefRequestInput, Raised } from '../../shared/briefs/request';
import { describeStatus } from '../../shared/briefs/view';
import { describeFailure } from '../../shared/contract/failure';
import type { Stamp } from '../../shared/story/item';
import { note, type Report } from '../host/action';

function stampIn(root: string, as?: string): Stamp {
  const by = as?.trim() || new UserSettings(configFolder(process.env)).profile(root).name;
  return { by, at: new Date().toISOString() };
}

export function raiseIn(root: string, request: BriefRequestInput): Promise<Raised> {
  return raiseBrief(new Workspace(root), request, stampIn(root, request.as));
}

export async function listIn(root: string, story: string | undefined, open = false): Promise<Report> {
  const workspace = new Workspace(root);
  const { env } = process;
  // The script has no product folder, and reading briefs needs none.
  const host: Host = {
    kind: 'cli',
    configFolder: configFolder(env),
    productFolder: '',
    env,
    secrets: memorySecrets(),
    fetch,
  };
  const reader = { host, workspace, stamp: (as?: string) => stampIn(root, as) };
  const { briefs: all, unreadable } = await readInbox(reader, story && findStory(workspace, story).id);
  const views = all.filter(({ waitsFor }) => waitsFor || !open);
  for (const failure of unreadable) note(describeFailure(failure));
  const lines = views.map((view) => {
    const { brief, waitsFor, storyTitle } = view;
    const facts = [describeStatus(view), ...(waitsFor && brief.blocking ? ['blocking'] : []), storyTitle];
    return `${brief.id}  ${brief.question}\n  ${facts.join(' · ')}\n  ${view.file}`;
  });
  const briefs = views.map(
    ({ brief: { id, story, question, to, by, at, blocking }, storyTitle, inCheckout, ...derived }) => ({
      ...{ id, story, question, to, by, at, blocking },
      ...derived,
    }),
  );
  const text = lines.join('\n') || (unreadable.length > 0 ? '' : 'No briefs.');
  return { json: { briefs, unreadable }, text, status: unreadable.length > 0 ? 2 : 0 };
}
