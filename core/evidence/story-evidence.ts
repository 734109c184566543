import { claimFacts, measuredFacts } from '../../shared/evidence/facts';
import type { Proof } from '../../shared/evidence/proof';
import type {
  ClaimEvidence,
  Facts,
  ScenarioEvidence,
  StoryEvidence,
} from '../../shared/evidence/story-evidence';
import { titleOf } from '../../shared/story/clause';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';
import { fingerprintOf, readCodeTree } from './code-tree';
import { readRecords, type Records } from './evidence-store';
import { readGuardMarks, type GuardMarks } from './guard-marks';
import { readLockedStories, readLockedStory, type JudgedScenario, type LockedStory } from './locked-stories';

function lockFacts(
  { problem, pending, approval: { by, at } }: JudgedScenario,
  signed: boolean,
): Pick<Facts, 'intact' | 'approved'> {
  return {
    intact: problem
      ? { state: 'no', label: 'Changed', detail: problem }
      : {
          state: 'yes',
          label: 'Intact',
          detail: `The feature file says what was approved${pending ? ', and still marks it as pending' : ''}.`,
        },
    approved: {
      state: 'yes',
      label: by,
      detail: `By ${by} on ${at.slice(0, 10)}, ${signed ? 'signed' : 'unsigned'}.`,
    },
  };
}

function evidenceOf(
  story: LockedStory,
  { proofs, notes, ...records }: Records,
  marks: GuardMarks,
  code: string,
): StoryEvidence {
  const used = new Set<Proof>();
  const scenarioEvidence = (scenario: JudgedScenario): ScenarioEvidence => {
    const { id, name, gherkin, hash } = scenario;
    const guard = marks.of(scenario);
    const { facts, restsOn, failing } = measuredFacts({ id, hash, code, guard }, proofs, notes);
    for (const proof of restsOn) used.add(proof);
    const concluded = notes.find(({ kind, scenarios }) => kind !== 'review' && scenarios[id] === hash);
    // Once it passes, why it failed is history.
    const conclusion = (facts.passing.state !== 'yes' && concluded) || null;
    return {
      id,
      name,
      gherkin,
      facts: { ...lockFacts(scenario, story.signed), ...facts },
      failing,
      conclusion,
      guard: guard ?? null,
    };
  };
  const claimEvidence = (id: string | null, text: string, own: JudgedScenario[]): ClaimEvidence => {
    const scenarios = own.map(scenarioEvidence);
    return { id, text, facts: claimFacts(scenarios.map(({ facts }) => facts)), scenarios };
  };
  const claims = [
    ...story.claims.map(({ id, text }) =>
      claimEvidence(
        id,
        text,
        story.scenarios.filter(({ claim }) => claim?.id === id),
      ),
    ),
    // A scenario that stands under no claim is a claim of its own.
    ...story.scenarios.flatMap((scenario) =>
      scenario.claim ? [] : claimEvidence(null, scenario.name, [scenario]),
    ),
  ];
  const own = proofs
    .filter((proof) => used.has(proof))
    .map((proof) => ({
      ...proof,
      stale: proof.code.fingerprint !== code,
      scenarios: proof.scenarios.filter((scenario) => scenario.story === story.id),
      envelope: proof.envelope.filter(({ state }) => state !== 'passing' && state !== 'not-run'),
    }));
  const unreadable = [...records.unreadable, ...marks.ignored];
  return { story: story.id, title: story.title, exported: true, claims, proofs: own, unreadable };
}

/** What is known now about the named stories, or about every locked one. */
export async function storyEvidence({ host, workspace }: Session, named: string[]): Promise<StoryEvidence[]> {
  const records = await readRecords(host, workspace);
  const marks = readGuardMarks(workspace);
  // Reading the code is the slow part, and only a measurement can be stale.
  const code =
    records.proofs.length + records.notes.length > 0 ? fingerprintOf(await readCodeTree(workspace)) : '';
  if (named.length === 0)
    return readLockedStories(workspace).map((story) => evidenceOf(story, records, marks, code));
  return named.map((reference) => {
    const story = findStory(workspace, reference);
    const locked = readLockedStory(workspace, story.id);
    if (locked) return evidenceOf(locked, records, marks, code);
    return {
      story: story.id,
      title: titleOf(story),
      exported: false,
      claims: [],
      proofs: [],
      unreadable: [],
    };
  });
}
