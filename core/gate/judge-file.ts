import { idTagsIn, scenarioTag, storyTag } from '../../shared/gherkin/id-tags';
import { tagsOf, type Placed } from '../../shared/gherkin/walk';
import type { Approved, ApprovedScenario, Terms } from '../../shared/lock/approval';
import { canonicalForm, meaningOf } from '../../shared/lock/canonical';
import { describeChange } from '../../shared/lock/describe-change';
import { isSameButSpacing } from '../../shared/lock/doc-string-spacing';
import { carries, freeTags, gainsTag, uncountedTags } from '../../shared/lock/free-tags';
import { oddSpace } from '../../shared/lock/odd-spaces';
import { pairScenarios, type Pairing } from '../../shared/lock/pair-scenarios';
import { placeScenarios } from '../../shared/lock/place-scenarios';
import type { Problem, ProblemKind } from '../../shared/lock/problem';
import type { ProseChange } from '../../shared/lock/prose-changes';
import type { GateSettings } from '../../shared/lock/settings';
import { showScenario } from '../../shared/lock/show-scenario';
import type { FeatureFile } from './feature-file';
import { scenarioHash } from './hash';
import { heldProse } from './judge-prose';

const SENTENCES_SHOWN = 3;

function driftFix(story: string): string {
  return `Run “amigos restore ${story}”. If the approved text is wrong, ask its owner: “amigos brief new ${story} --question …”.`;
}

export function drift(
  kind: ProblemKind,
  story: string,
  at: Omit<Problem, 'kind' | 'story' | 'fix'>,
): Problem {
  return { kind, story, fix: driftFix(story), ...at };
}

export function proseDrift(story: string, file: string, change: ProseChange): Problem {
  return drift('changed', story, { file, scenario: null, ...change });
}

export function conflictOf({ story, file }: Terms, { id, name }: ApprovedScenario): Problem {
  return {
    kind: 'conflict',
    file,
    line: null,
    story,
    scenario: id,
    message: `Two approvals that were made in parallel disagree about “${name}”.`,
    fix: `The owner settles its wording in the story, then runs “amigos approve ${story} --reason …” and “amigos restore ${story}”.`,
  };
}

const knownTraces = new WeakMap<FeatureFile, Map<string, number>>();

/** The first line at which a comment has each id tag, and each “: name”. */
function tracesIn(found: FeatureFile): Map<string, number> {
  const traces =
    knownTraces.get(found) ??
    new Map(
      found.text
        .split('\n')
        .flatMap((line, at) => {
          const own = /^\s*#/.test(line) ? [...idTagsIn(line), ...(/: .*/.exec(line.trimEnd()) ?? [])] : [];
          return own.map((trace): [string, number] => [trace, at + 1]);
        })
        .reverse(),
    );
  knownTraces.set(found, traces);
  return traces;
}

/** A scenario that its file no longer holds. `found` is what is left of the file. */
export function missing({ story, file }: Terms, entry: ApprovedScenario, found?: FeatureFile): Problem {
  const traces = found && tracesIn(found);
  const line = traces?.get(scenarioTag(entry.id)) ?? traces?.get(`: ${entry.name}`);
  const what = line ? 'is commented out' : found ? 'is gone' : 'is gone, with its file';
  return drift(line ? 'commented-out' : 'removed', story, {
    file: found?.file ?? file,
    line: line ?? found?.feature?.location.line ?? null,
    scenario: entry.id,
    message: `“${entry.name}” ${what}.`,
    before: entry.gherkin,
  });
}

function unreadable({ story, encoding, oddSpaces }: Terms, found: FeatureFile): Problem | undefined {
  const fault = found.faults[0] ?? (oddSpaces ? undefined : oddSpace(found.text, found.feature));
  const at = { file: found.file, scenario: null };
  if (fault) return drift('unparsable', story, { ...at, ...fault });
  if (found.encoding === 'utf-8' || found.encoding === encoding) return undefined;
  const message = `This file is now saved as ${found.encoding}, and runners read UTF-8.`;
  return drift('unparsable', story, { ...at, line: 1, message });
}

function additions({ story, snapshot }: Terms, file: string, { copies, strangers }: Pairing): Problem[] {
  const nameOf = (id: string): string | undefined =>
    snapshot.scenarios.find((entry) => entry.id === id)?.name;
  const at = (placed: Placed): Pick<Problem, 'file' | 'line' | 'after'> => ({
    file,
    line: placed.scenario.location.line,
    after: showScenario(placed, [storyTag(story)]),
  });
  return [
    ...copies.map(({ id, placed }) =>
      drift('duplicated', story, {
        ...at(placed),
        scenario: id,
        message: `A second scenario has the id of “${nameOf(id)}”.`,
      }),
    ),
    ...strangers.map((placed) => ({
      ...drift('unapproved', story, {
        ...at(placed),
        scenario: null,
        message: `“${placed.scenario.name}” was never approved for this feature.`,
      }),
      fix: `Remove it, or run “amigos amend ${story}” and ask the owner to approve it.`,
    })),
  ];
}

/** Everything in which one feature file departs from its story's approvals. */
export function judgeFile(locked: Approved, found: FeatureFile, gate: GateSettings): Problem[] {
  const fault = unreadable(locked, found);
  if (fault) return [fault];
  const { story, snapshot } = locked;
  const { file, feature } = found;
  const pairing = pairScenarios(snapshot.scenarios, found.scenarios);
  let approvedText: Map<string, Placed> | undefined;

  const judge = (entry: ApprovedScenario): Problem | undefined => {
    if (locked.conflicts.includes(entry.id)) return conflictOf({ ...locked, file }, entry);
    const now = pairing.paired.get(entry.id);
    if (!now) return missing(locked, entry, found);
    const at = { file, line: now.scenario.location.line, scenario: entry.id };
    const free = freeTags(story, entry, gate);
    const lostTag = pairing.untagged.has(entry.id) ? [`It has lost its tag ${scenarioTag(entry.id)}.`] : [];
    if (lostTag.length === 0 && scenarioHash(now, free) === entry.hash) return undefined;

    // Only now is the approved text parsed: it may itself hold runner tags, or the pending tag.
    approvedText ??= placeScenarios(snapshot).byId;
    const was = approvedText.get(entry.id);
    if (!was || scenarioHash(was) !== entry.hash) {
      if (locked.heads.length > 1) return conflictOf({ ...locked, file }, entry);
      const message = `The approved text of “${entry.name}” does not give its recorded hash.`;
      return { ...drift('damaged', story, { ...at, message }), fix: 'Bring its approval back from git.' };
    }
    const ignored = uncountedTags(free, was, now, gate);
    if (lostTag.length === 0 && canonicalForm(was, ignored) === canonicalForm(now, ignored)) return undefined;
    const { summary, before, after } = describeChange(was, now, { was: ignored, now: ignored });
    if (lostTag.length === 0 && isSameButSpacing(meaningOf(was, ignored), meaningOf(now, ignored))) {
      const message = `“${entry.name}” differs from its approval only in the spacing of a doc string. That counts as a change, because a step gets this text as it is written.`;
      const fix = `If a formatter did this, the owner takes all such changes in at once with “amigos approve --spacing --reason …”. Otherwise run “amigos restore ${story}”.`;
      return { ...drift('changed', story, { ...at, message, before, after }), fix };
    }
    const all = [...lostTag, ...summary];
    const more = all.length > SENTENCES_SHOWN ? ` And ${all.length - SENTENCES_SHOWN} more.` : '';
    const message = `“${entry.name}” differs from its approval. ${all.slice(0, SENTENCES_SHOWN).join(' ')}${more}`;
    return drift('changed', story, { ...at, message, before, after });
  };

  const problems = [
    ...heldProse(locked, found, gate).map((change) => proseDrift(story, file, change)),
    ...snapshot.scenarios.flatMap((entry) => judge(entry) ?? []),
    ...additions(locked, file, pairing),
  ];
  if (feature && !tagsOf(feature).includes(storyTag(story))) {
    const message = `The feature has lost its tag ${storyTag(story)}.`;
    problems.unshift(drift('changed', story, { file, line: feature.location.line, scenario: null, message }));
  }
  return problems;
}

/** Tells of a problem with a file whether it is one under these other terms too. */
export function staysWrong(
  terms: Approved,
  found: FeatureFile,
  gate: GateSettings,
): (problem: Problem) => boolean {
  const others = judgeFile(terms, found, gate);
  const places = new Set(others.map(({ line, scenario }) => `${line} ${scenario}`));
  const strangers = new Set(others.flatMap(({ kind, line }) => (kind === 'unapproved' ? line : [])));
  return ({ line, scenario }) => places.has(`${line} ${scenario}`) || strangers.has(line);
}

function pendingTagOf(entry: ApprovedScenario, gate: GateSettings): string | null {
  return entry.pending ?? gate.pendingTag;
}

/** The approved scenarios that carry their pending tag in this file. */
export function stillPending({ snapshot }: Terms, found: FeatureFile, gate: GateSettings): string[] {
  if (!gate.pendingTag && !snapshot.scenarios.some(({ pending }) => pending)) return [];
  const { paired } = pairScenarios(snapshot.scenarios, found.scenarios);
  return snapshot.scenarios.flatMap((entry) => {
    const [placed, tag] = [paired.get(entry.id), pendingTagOf(entry, gate)];
    return placed && tag && carries(placed, tag) ? entry.id : [];
  });
}

/** An approval grants the pending tag once: it may not return after `earlier` did without it. */
export function pendingAgain(
  now: { locked: Terms; found: FeatureFile },
  earlier: { locked: Terms; found: FeatureFile },
  gate: GateSettings,
): Problem[] {
  const { story, snapshot } = now.locked;
  const [before, after] = [earlier, now].map(
    ({ found }) => pairScenarios(snapshot.scenarios, found.scenarios).paired,
  );
  return snapshot.scenarios.flatMap((entry) => {
    const isSameGrant = earlier.locked.snapshot.scenarios.some(
      ({ id, at }) => id === entry.id && at === entry.at,
    );
    const [was, placed, tag] = [before?.get(entry.id), after?.get(entry.id), pendingTagOf(entry, gate)];
    if (!isSameGrant || !was || !placed || !tag || !gainsTag(was, placed, tag)) return [];
    const shown = freeTags(story, { ...entry, pending: undefined }, gate);
    return {
      ...drift('changed', story, {
        file: now.found.file,
        line: placed.scenario.location.line,
        scenario: entry.id,
        message: `“${entry.name}” has the pending tag ${tag} again, which only an approval may add.`,
        before: showScenario(was, shown),
        after: showScenario(placed, shown),
      }),
      fix: `Remove ${tag}, and make the scenario pass.`,
    };
  });
}
