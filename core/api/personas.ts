import { personasCommands } from '../../shared/api/personas';
import { describeRequest, listModels } from '../models/ask-model';
import { configuredModel, connectionTo, modelStatus, saveKey, saveSettings } from '../models/settings';
import { composeQuestion } from '../personas/compose-question';
import { runRound } from '../personas/round';
import { handle } from '../session/handle';
import { findStory } from '../story/story-store';

export default handle(personasCommands, {
  'personas.refine': runRound,

  'personas.preview': async ({ story, seat, reply }, { session }) => {
    const model = await configuredModel(session, seat);
    if (!model) return null;
    const turnRequest = { seat, reviewer: model.model, reply };
    return describeRequest(
      model,
      await composeQuestion(session, findStory(session.workspace, story), turnRequest),
    );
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
