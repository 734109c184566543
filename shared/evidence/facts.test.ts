import { expect, test } from 'vitest';
import { whyNothingProved } from './assess';
import { MUTANT_NOT_RUN, MUTANT_TIMED_OUT } from './cut-short';
import { measuredFacts } from './facts';

const passed = { status: 'passed' };
const detects = { verdict: 'detects', outcome: { status: 'failed', expected: true } };
const vacuous = { verdict: 'vacuous', outcome: passed };
const timedOut = { verdict: 'inconclusive', outcome: { status: 'timed-out' } };
const change = { step: 'Then 4', value: '4', changedTo: '3', line: 1 };
const mutation = (killed, why) => ({ killed, inconclusive: why ? [{ ...change, why }] : [] });

const proofOf = (result, rest = {}) => ({
  code: { fingerprint: 'code' },
  scenarios: [
    { id: 'one', hash: 'text', verdict: 'passing', current: passed, faults: [], survivors: [], ...result },
  ],
  envelope: [],
  faults: [],
  ...rest,
});

test.each([
  ['passing', 'yes', {}, { current: { status: 'timed-out', step: 'Then 4' } }],
  ['passing', 'no', {}, { current: { status: 'failed' } }],
  ['passing', 'unclear', {}, { current: { status: 'broken-setup', step: 'Given a shop' } }],
  ['redBefore', 'yes', { base: detects }, { base: timedOut }],
  ['redBefore', 'no', { base: detects }, { base: vacuous }],
  ['redBefore', 'yes', { faults: [detects, vacuous] }, { faults: [timedOut, vacuous] }],
  ['sensitive', 'yes', { mutation: mutation(2) }, { mutation: mutation(0, MUTANT_NOT_RUN) }],
  ['sensitive', 'yes', { mutation: mutation(2) }, { mutation: mutation(1, MUTANT_TIMED_OUT) }],
  [
    'sensitive',
    'no',
    { mutation: mutation(2) },
    { mutation: mutation(0, MUTANT_NOT_RUN), survivors: [change] },
  ],
])('only a run that finished replaces a result: %s is %s (%#)', (fact, state, older, newer) => {
  const now = { id: 'one', hash: 'text', code: 'code' };
  expect(measuredFacts(now, [proofOf(newer), proofOf(older)], []).facts[fact].state).toBe(state);
});

test.each([
  [proofOf({}), /no old build/],
  [proofOf({ mutation: mutation(0) }), /no expected value/],
  [proofOf({}, { scenarios: [] }), /pending/],
  [proofOf({ mutation: mutation(1) }), /^undefined$/],
  [proofOf({ verdict: 'detects' }), /^undefined$/],
  [proofOf({}, { scenarios: [], faults: [{ noticedBy: [{}] }] }), /^undefined$/],
])('a proof shows something only when a scenario went red (%#)', (proof, why) => {
  expect(String(whyNothingProved(proof))).toMatch(why);
});
