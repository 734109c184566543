import { personasCommands } from '../../shared/api/personas';
import { describeRequest, listModels } from '../models/ask-model';
import { configuredModel, connectionTo, modelStatus, saveKey, saveSettings } from '../models/settings';
import { amendAffected } from '../personas/amend-affected';
import { composeQuestion } from '../personas/compose-question';
import { composeRequest } from '../personas/compose-request';
import { runRound } from '../personas/round';
import { takeReply } from '../personas/take-reply';
import { handle } from '../session/handle';
import { sourcesOf } from '../sources/story-sources';
import { viewOf } from '../status/story-view';
import { findStory } from '../story/story-store';

export default handle(personasCommands, {
  'personas.refine': runRound,

  'personas.ask': (input, { session }) => composeRequest(session, input),

  'personas.answer': (input, { session }) => takeReply(session, input),

  'personas.amend': async (input, { session }) =>
    viewOf(session.workspace, await amendAffected(session, input)),

  'personas.preview': async ({ story: reference, ...asking }, { session }) => {
    const model = await configuredModel(session, asking.seat);
    if (!model) return null;
    const story = findStory(session.workspace, reference);
    const known = await sourcesOf(session.workspace, story);
    return describeRequest(model, (await composeQuestion(session, story, asking, known)).question);
  },

  'personas.status': (_input, { session }) => modelStatus(session),

  'personas.configure': (settings, { session }) => {
    saveSettings(session, settings);
    return modelStatus(session);
  },

  'personas.setKey': async ({ provider, key }, { session }) => {
    await saveKey(session, provider, key);
    return modelStatus(session);
  },

  'personas.listModels': async ({ provider }, { session, signal }) =>
    listModels(await connectionTo(session, provider), signal),
});
