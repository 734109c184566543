import { personasCommands } from '../../shared/personas/commands';
import { handle } from '../handle';
import { describeRequest, listModels } from '../models/ask-model';
import { configuredModel, connectionTo, modelStatus, saveKey, saveSettings } from '../models/settings';
import { findStory } from '../story/story-store';
import { composeQuestion } from './compose-question';
import { runRound } from './round';

export default handle(personasCommands, {
  'personas.refine': runRound,

  'personas.preview': async ({ story, seat, reply }, { session }) => {
    const model = await configuredModel(session, seat);
    if (!model) return null;
    const asking = { seat, reviewer: model.model, reply };
    return describeRequest(
      model,
      await composeQuestion(session, findStory(session.workspace, story), asking),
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
