import { checksCommands } from '../../shared/checks/commands';
import { CHECK_IDS, type Finding } from '../../shared/checks/finding';
import { Failure } from '../../shared/contract/failure';
import { handle } from '../handle';
import { findStory } from '../story/story-store';
import { acrossStories } from './across-stories';
import { checkScenario } from './check-scenario';
import { knownSteps } from './known-steps';
import { runChecks } from './run-checks';

export default handle(checksCommands, {
  'checks.scenario': ({ story, item, gherkin }, { session: { workspace } }) =>
    checkScenario(workspace, findStory(workspace, story), gherkin, item),

  'checks.across': async ({ story }, { session: { workspace }, signal }) =>
    (await acrossStories(workspace, signal))(findStory(workspace, story)),

  'checks.steps': (_input, { session, signal }) => knownSteps(session.workspace, signal),

  'checks.run': async ({ stories, files, only }, { session }) => {
    const unknown = only?.find((id) => !CHECK_IDS.includes(id.split('/')[0] ?? ''));
    if (unknown !== undefined)
      throw new Failure(
        'invalid-input',
        `There is no check “${unknown}”. The ids are ${CHECK_IDS.join(', ')}.`,
      );
    const report = await runChecks(session, stories, files);
    const isWanted = ({ check }: Finding): boolean =>
      only?.some((id) => check === id || check.startsWith(`${id}/`)) ?? true;
    return { ...report, findings: report.findings.filter(isWanted) };
  },
});
