import { acrossCommands } from '../../shared/api/across';
import { Backlog } from '../across/backlog';
import { listDecisions, storyAcross } from '../across/decisions';
import { saveNaming } from '../across/namings';
import { addValues, settleContradiction } from '../across/settle';
import { trialOf } from '../across/trial';
import { vocabularyOf } from '../across/vocabulary';
import { changeStory } from '../editing/change-story';
import { handle } from '../session/handle';
import { viewOf } from '../status/story-view';
import { findStory } from '../story/story-store';

export default handle(acrossCommands, {
  'across.decisions': async (input, { session, signal }) =>
    listDecisions(await Backlog.read(session.workspace, signal), input, signal),

  'across.try': async ({ decision, conditions }, { session: { workspace }, signal }) => {
    const backlog = await Backlog.read(workspace, signal);
    const given = Object.fromEntries(
      Object.entries(conditions).map(([name, value]) => [name, String(value)]),
    );
    return trialOf(workspace, backlog, decision, given);
  },

  'across.story': async ({ story }, { session: { workspace }, signal }) =>
    storyAcross(await Backlog.read(workspace, signal), findStory(workspace, story), signal),

  'across.vocabulary': async (_input, { session, signal }) =>
    vocabularyOf(await Backlog.read(session.workspace, signal)),

  'across.name': async ({ names, same, as }, { session, signal }) => {
    await saveNaming(session.workspace, names, same, session.stamp(as));
    return vocabularyOf(await Backlog.read(session.workspace, signal));
  },

  'across.settle': async ({ as, ...request }, { session }) => {
    const { workspace } = session;
    await settleContradiction(workspace, request, session.stamp(as));
    return viewOf(workspace, findStory(workspace, request.story));
  },

  'across.addValues': async ({ story: reference, table, condition, values, as }, { session }) => {
    const saved = await changeStory(session.workspace, reference, session.stamp(as), (story) =>
      addValues(story, table, condition, values),
    );
    return viewOf(session.workspace, saved);
  },
});
