import { checksCommands } from '../../shared/checks/commands';
import { handle } from '../handle';
import { findStory } from '../story/story-store';
import { acrossStories } from './across-stories';
import { checkScenario } from './check-scenario';
import { knownSteps } from './known-steps';

export default handle(checksCommands, {
  'checks.scenario': ({ story, item, gherkin }, { session: { workspace } }) =>
    checkScenario(workspace, findStory(workspace, story), gherkin, item),

  'checks.across': ({ story }, { session: { workspace } }) =>
    acrossStories(workspace)(findStory(workspace, story)),

  'checks.steps': (_input, { session }) => knownSteps(session.workspace),
});
