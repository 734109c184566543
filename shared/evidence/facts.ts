import { plural } from '../text/plural';
import { FINISHED } from './cut-short';
import type { GuardMark } from './guard-mark';
import type { Note } from './note';
import type { RunResult, Proof, ScenarioProof, Verdict } from './proof';
import { FACT_NAMES, type Fact, type Facts } from './story-evidence';
import { notices, strongest } from './verdict';
import { describeChange, describeOutcome } from './wording';

/** What is true now, against which a measurement is fresh or stale. */
export interface Present {
  id: string;
  /** The approved text's, or null while the feature file departs from it. */
  hash: string | null;
  /** The code's fingerprint. */
  code: string;
  guard?: GuardMark;
}

interface Measurement<T> {
  proof: Proof;
  result: T;
  /** Why it no longer holds, if it does not. */
  stale?: string;
  /** A newer run of the same text and code did not come to an end. */
  retried?: boolean;
}

function staleness(hash: string | null | undefined, code: string, now: Present): string | undefined {
  if (!hash || hash !== now.hash) return 'The scenario’s text has changed, or is not the approved text.';
  return code === now.code ? undefined : 'The code has changed since.';
}

/** The newest measurement that still holds, as after switching back to a branch, or else the newest. A finished one comes first. */
function latest<T extends { hash: string | null }>(
  proofs: Proof[],
  now: Present,
  pick: (proof: Proof) => T | undefined,
  isFinished: (result: T) => boolean,
): Measurement<T> | undefined {
  const all = proofs.flatMap((proof) => {
    const result = pick(proof);
    return result ? { proof, result, stale: staleness(result.hash, proof.code.fingerprint, now) } : [];
  });
  const fresh = all.filter(({ stale }) => !stale);
  const candidates = fresh.length > 0 ? fresh : all;
  const chosen = candidates.find(({ result }) => isFinished(result)) ?? candidates[0];
  return chosen && { ...chosen, retried: !chosen.stale && chosen !== candidates[0] };
}

function dated(fact: Fact, { stale, retried }: { stale?: string; retried?: boolean }): Fact {
  if (retried)
    return { ...fact, detail: `${fact.detail} A later run did not finish, so this result stands.` };
  return stale ? { ...fact, state: 'stale', label: 'Stale', detail: `${fact.detail} ${stale}` } : fact;
}

export function notMeasured(detail: string): Fact {
  return { state: 'not-measured', label: 'Not measured', detail };
}

function passingFact(outcome: RunResult, { imported, code, by }: Proof): Fact {
  const source = imported ? `imported from ${imported}` : `run by ${by}`;
  const doubt = code.assumed ? ' That report does not say which commit it ran on.' : '';
  const known = { detail: `It ${describeOutcome(outcome)} (${source}).${doubt}`, output: outcome.output };
  if (outcome.status === 'passed') return { state: 'yes', label: 'Passes', ...known };
  if (outcome.status === 'failed') return { state: 'no', label: 'Fails', ...known };
  return { state: 'unclear', label: 'Inconclusive', ...known };
}

const RED_BEFORE: Partial<Record<Verdict, Pick<Fact, 'state' | 'label'>>> = {
  detects: { state: 'yes', label: 'Detects' },
  'red-elsewhere': { state: 'unclear', label: 'Red elsewhere' },
  vacuous: { state: 'no', label: 'Always green' },
  mirror: { state: 'no', label: 'Reversed' },
  failing: { state: 'unclear', label: 'Always red' },
};

function pairedFact(verdict: Verdict | undefined, detail: string, outcome?: RunResult): Fact {
  const look = (verdict && RED_BEFORE[verdict]) ?? { state: 'unclear', label: 'Inconclusive' };
  const aside = verdict === 'red-elsewhere' ? ' That is not the step that should notice.' : '';
  return { ...look, detail: detail + aside, output: verdict === 'detects' ? undefined : outcome?.output };
}

function baseFact({ proof, result: { base, current } }: Measurement<ScenarioProof>, guard?: GuardMark): Fact {
  if (guard && base?.verdict === 'vacuous') {
    const detail = `It passes on ${proof.base?.ref} too, as ${guard.by} says that it should.`;
    return { state: 'unclear', label: 'Guards', detail };
  }
  const before = describeOutcome(base?.outcome ?? { status: 'not-run' });
  const now = describeOutcome({ status: current.status });
  const detail = `On ${proof.base?.ref} it ${before}, and now it ${now} (${base?.verdict}).`;
  return pairedFact(base?.verdict, detail, base?.outcome);
}

function faultsFact({ result: { faults } }: Measurement<ScenarioProof>): Fact {
  const best = strongest(faults.map(({ verdict }) => verdict));
  // A fault in another part of the product is no mark against this scenario.
  if (best === 'vacuous') {
    const tried =
      faults.length === 1 ? `the bug in ${faults[0]?.name}` : `each of ${faults.length} planted bugs`;
    return { state: 'unclear', label: 'Unaffected', detail: `It still passes with ${tried}.` };
  }
  const telling = faults.filter(({ verdict }) => verdict === best || notices(verdict));
  const detail = telling.map(
    ({ name, outcome }) => `With the bug in ${name} it ${describeOutcome(outcome)}.`,
  );
  return pairedFact(best, detail.join(' '), telling[0]?.outcome);
}

function sensitiveFact({ mutation, survivors }: ScenarioProof): Fact {
  const { killed = 0, inconclusive = [] } = mutation ?? {};
  const tried = killed + survivors.length + inconclusive.length;
  const points = [
    ...survivors.map((change) => `Still passes with ${describeChange(change)}`),
    ...inconclusive.map((change) => `Shows nothing, as ${change.why}: ${describeChange(change)}`),
  ];
  const count = `It notices ${killed} of ${plural(tried, 'changed value')}.`;
  if (survivors.length > 0) {
    const detail = `${count} The step code does not check what the text says.`;
    return { state: 'no', label: `${survivors.length} unchecked`, detail, points };
  }
  if (tried === 0)
    return {
      state: 'unclear',
      label: 'No values',
      detail: 'Its outcome names no value that could be changed.',
    };
  return killed === tried
    ? { state: 'yes', label: 'Sensitive', detail: count }
    : { state: 'unclear', label: 'Inconclusive', detail: count, points };
}

function reviewedFact(notes: Note[], now: Present): Fact {
  const reviews = notes
    .filter(({ kind, scenarios }) => kind === 'review' && now.id in scenarios)
    .map((note) => ({ note, stale: staleness(note.scenarios[now.id], note.code, now) }));
  const review = reviews.find(({ stale }) => !stale) ?? reviews[0];
  if (!review) return notMeasured('Nobody has recorded reading the step code against it.');
  const { by, at, reason } = review.note;
  const detail = `${by} read the step code against it on ${at.slice(0, 10)}.`;
  return dated({ state: 'yes', label: by, detail, points: reason ? [reason] : undefined }, review);
}

export interface Measured {
  facts: Omit<Facts, 'intact' | 'approved'>;
  /** The proofs that the facts come from. */
  restsOn: Proof[];
  /** The newest run of the approved text on this code failed. */
  failing: boolean;
}

/** What the proofs and notes, both newest first, say of one scenario. */
export function measuredFacts(now: Present, proofs: Proof[], notes: Note[]): Measured {
  const subject = (
    has: (result: ScenarioProof) => unknown,
    isFinished: (result: ScenarioProof) => boolean,
  ): Measurement<ScenarioProof> | undefined =>
    latest(
      proofs,
      now,
      ({ scenarios }) => scenarios.find((result) => result.id === now.id && has(result)),
      isFinished,
    );
  const ran = latest<Pick<ScenarioProof, 'hash' | 'current'>>(
    proofs,
    now,
    ({ scenarios, envelope }) =>
      scenarios.find(({ id }) => id === now.id) ??
      envelope.find(({ id, state }) => id === now.id && state !== 'not-run'),
    FINISHED.current,
  );
  const paired = subject(({ base }) => base, FINISHED.base);
  const faulted = subject(({ faults }) => faults.length > 0, FINISHED.faults);
  const mutated = subject(({ mutation }) => mutation, FINISHED.mutation);
  const broken = [
    ...(paired ? [dated(baseFact(paired, now.guard), paired)] : []),
    ...(faulted ? [dated(faultsFact(faulted), faulted)] : []),
  ];
  const fresh = broken.filter(({ state }) => state !== 'stale');
  const red = fresh.find(({ state }) => state === 'yes') ?? fresh[0] ?? broken[0];
  return {
    facts: {
      passing: ran
        ? dated(passingFact(ran.result.current, ran.proof), ran)
        : notMeasured('It has not been run.'),
      redBefore: red
        ? { ...red, points: fresh.filter((fact) => fact !== red).map(({ detail }) => detail) }
        : notMeasured('It has not been run on an old build or with a planted bug.'),
      sensitive: mutated
        ? dated(sensitiveFact(mutated.result), mutated)
        : notMeasured('Its expected values have not been changed.'),
      reviewed: reviewedFact(notes, now),
    },
    restsOn: [ran, paired, faulted, mutated].flatMap((measurement) => measurement?.proof ?? []),
    failing: ran?.result.current.status === 'failed' && !ran.stale,
  };
}

const WEAKEST_FIRST: Fact['state'][] = ['no', 'stale', 'not-measured', 'unclear', 'yes'];

function weakest(facts: Fact[]): Fact {
  const [worst] = WEAKEST_FIRST.flatMap((state) => facts.filter((fact) => fact.state === state));
  if (!worst) return notMeasured('No scenario shows this claim.');
  const holding = facts.filter(({ state }) => state === 'yes').length;
  const { state, label, detail } = worst;
  if (facts.length === 1) return { state, label, detail };
  const count = `${holding} of ${facts.length}`;
  const labels = state === 'yes' ? [...new Set(facts.map((fact) => fact.label))].join(', ') : label;
  const mixed = holding > 0 && (state === 'unclear' || state === 'not-measured');
  return { state, label: mixed ? count : labels, detail: `Shown for ${count} scenarios.` };
}

/** A claim is only as well shown as its weakest scenario. */
export function claimFacts(scenarios: Facts[]): Facts {
  return Object.fromEntries(
    FACT_NAMES.map((name) => [name, weakest(scenarios.map((facts) => facts[name]))]),
  ) as Facts;
}
