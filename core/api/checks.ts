import { checksCommands } from '../../shared/api/checks';
import { CHECK_IDS, type Finding } from '../../shared/checks/finding';
import { Failure } from '../../shared/contract/failure';
import { acrossStories } from '../checks/across-stories';
import { checkScenario } from '../checks/check-scenario';
import { knownSteps } from '../checks/known-steps';
import { runChecks } from '../checks/run-checks';
import { handle } from '../session/handle';
import { findStory } from '../story/story-store';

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
