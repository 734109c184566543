import { briefsCommands } from '../../shared/api/briefs';
import type { SourceSettings } from '../../shared/briefs/triage';
import { agentSnippet, snippetChange } from '../briefs/agent-snippet';
import { authoritiesChange, readAuthorities } from '../sources/authorities';
import { draftBrief } from '../briefs/draft-brief';
import { addAnswer, answerOf, takeInTicks } from '../inbox/answer-brief';
import { previewBrief, raiseAfterTriage, triageRaised } from '../inbox/ask-brief';
import { briefView, findBrief, readInbox } from '../inbox/inbox';
import { preferencesSchema } from '../inbox/watch-briefs';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';

function storyId(session: Session, reference: string | undefined): string | undefined {
  return reference && findStory(session.workspace, reference).id;
}

async function sourceSettings({ workspace, user }: Session): Promise<SourceSettings> {
  const ranks = (await readAuthorities(workspace)).map(({ passages, ...rank }) => rank);
  return { ranks, ...user.section('git', preferencesSchema), snippet: agentSnippet(workspace) };
}

export default handle(briefsCommands, {
  'briefs.list': ({ story }, { session }) => readInbox(session, storyId(session, story)),
  'briefs.get': async ({ brief }, { session }) =>
    briefView(session.workspace, await findBrief(session, brief)),
  'briefs.preview': (request, { session }) => previewBrief(session, request),
  'briefs.draft': (request, { session, signal }) => draftBrief(session, request, signal),
  'briefs.raise': ({ offline, ...request }, { session, signal }) =>
    raiseAfterTriage(session, request, { offline: offline || session.agent !== undefined, signal }),
  'briefs.triage': ({ brief, offline }, { session, signal }) =>
    triageRaised(session, brief, { offline, signal }),
  'briefs.answer': async (reply, { session, signal }) => {
    const effects = await addAnswer(session, reply.brief, (found) => answerOf(session, reply, found), signal);
    return { view: briefView(session.workspace, await findBrief(session, reply.brief)), effects };
  },
  'briefs.takeIn': async ({ story }, { session }) => ({
    taken: await takeInTicks(session, storyId(session, story)),
  }),

  'briefs.toBuild': async (_input, { session, signal }) =>
    (await import('../hand-off/to-build')).storiesToBuild(session.workspace, signal),
  'briefs.handOff': async ({ story }, { session, signal }) =>
    (await import('../hand-off/current-hand-off')).currentHandOff(session.workspace, story, signal),
  'briefs.search': async ({ query }, { session }) =>
    (await import('../hand-off/search-specs')).searchSpecs(session.workspace, query),

  'briefs.settings': (_input, { session }) => sourceSettings(session),
  'briefs.saveSettings': async ({ authorities, backgroundFetch }, { session }) => {
    const { workspace, user } = session;
    if (authorities) await workspace.transact(() => [authoritiesChange(workspace, authorities)]);
    if (backgroundFetch !== undefined) user.saveSection('git', { backgroundFetch });
    return sourceSettings(session);
  },
  'briefs.addSnippet': async ({ file }, { session: { workspace } }) => {
    const written = await workspace.transact(() => [snippetChange(workspace, file)]);
    return { file, changed: written.length > 0 };
  },
});
