import { Failure } from '../../shared/contract/failure';
import { applyEdit } from '../../shared/editing/apply-edit';
import { measuredFacts } from '../../shared/evidence/facts';
import type { Conclusion, Note } from '../../shared/evidence/note';
import { EVIDENCE_FORMAT } from '../../shared/evidence/proof';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import { newId } from '../../shared/story/ids';
import { writtenBy, type Stamp } from '../../shared/story/item';
import { isOpen } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import { changeStory } from '../editing/change-story';
import type { Session } from '../session/session';
import { fingerprintOf, readCodeTree } from './code-tree';
import { noteChange, readRecords } from './evidence-store';
import { findLockedScenarios, findLockedStory, refuseDrifted, type JudgedScenario } from './locked-stories';

interface Recorded {
  story: string;
  note: Note;
}

interface Concluding {
  scenario: string;
  conclusion: Conclusion;
  reason: string;
  gherkin?: string;
  as?: string;
}

async function newNote(
  session: Session,
  scenarios: JudgedScenario[],
  { kind, reason, as }: Pick<Note, 'kind' | 'reason'> & { as?: string },
): Promise<Note> {
  refuseDrifted(scenarios);
  return {
    format: EVIDENCE_FORMAT,
    id: newId(),
    kind,
    ...session.stamp(as),
    reason,
    scenarios: Object.fromEntries(scenarios.map(({ id, approvedHash }) => [id, approvedHash])),
    code: fingerprintOf(await readCodeTree(session.workspace)),
  };
}

/** With the corrected text at hand the working story takes it. Without, a question holds the amendment open. */
function openAmendment(
  story: Story,
  { id, name }: JudgedScenario,
  { reason, gherkin }: Concluding,
  stamp: Stamp,
): void {
  const topic = `amendment:${id}`;
  const asked = story.questions.find((question) => question.topic === topic && isOpen(question));
  if (gherkin === undefined) {
    const text = `What should “${name}” say instead?`;
    if (!asked)
      story.questions.push({ ...writtenBy(stamp), text, why: reason, about: id, topic, options: [] });
    return;
  }
  const [fault] = parseScenario(gherkin, story.language).faults;
  if (fault)
    throw new Failure('invalid-input', `Line ${fault.line} of the corrected scenario: ${fault.message}`);
  applyEdit(story, { type: 'scenario', item: id, gherkin }, stamp);
  if (asked) asked.resolution = { kind: 'answered', text: 'The scenario is corrected.', ...stamp };
}

export async function conclude(session: Session, input: Concluding): Promise<Recorded> {
  const { host, workspace } = session;
  const [scenario] = findLockedScenarios(workspace, [input.scenario]) as [JudgedScenario];
  if (input.conclusion === 'product-wrong' && input.gherkin !== undefined)
    throw new Failure('invalid-input', 'When the product is wrong, the scenario keeps its text.');
  const note = await newNote(session, [scenario], { ...input, kind: input.conclusion });
  const { proofs } = await readRecords(host, workspace);
  if (!measuredFacts({ id: scenario.id, hash: scenario.hash, code: note.code }, proofs, []).failing) {
    const message = `“${scenario.name}” is not failing in any run of the present code. Run the scenarios or import a report first.`;
    throw new Failure('not-failing', message);
  }
  if (input.conclusion === 'product-wrong') await workspace.write([noteChange(workspace, note)]);
  else {
    const stamp = { by: note.by, at: note.at };
    await changeStory(workspace, scenario.story, stamp, (story, alongside) => {
      openAmendment(story, scenario, input, stamp);
      alongside.push(noteChange(workspace, note));
    });
  }
  return { story: scenario.story, note };
}

export async function review(
  session: Session,
  input: { story: string; scenarios: string[]; reason: string; as?: string },
): Promise<Recorded> {
  const { workspace } = session;
  const story = findLockedStory(workspace, input.story);
  const unknown = input.scenarios.find((wanted) => !story.scenarios.some(({ id }) => id === wanted));
  if (unknown)
    throw new Failure('not-found', `“${story.title}” has no locked scenario with the id ${unknown}.`);
  const scenarios = story.scenarios.filter(
    ({ id }) => input.scenarios.length === 0 || input.scenarios.includes(id),
  );
  const note = await newNote(session, scenarios, { ...input, kind: 'review' });
  const own = scenarios.find(({ approval }) => approval.by.toLowerCase() === note.by.toLowerCase());
  if (own)
    throw new Failure(
      'not-independent',
      `${own.approval.by} approved “${own.name}”, so somebody else must review it.`,
    );
  await workspace.write([noteChange(workspace, note)]);
  return { story: story.id, note };
}
