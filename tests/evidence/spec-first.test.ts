import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { seal } from '../../core/gate/record';
import { findingsOf } from '../../scripts/runner-trial';
import { sandbox } from '../support/sandbox';
import { CUCUMBER, FEATURE, named, postageWorkspace } from './trial';

const PRODUCT = 'src/postage.mjs';
const STEPS = 'features/step_definitions/postage.mjs';
const GUARDS = 'specs/evidence/guards';
const RECEIPT = 'A light parcel has a receipt';

/** HEAD holds every approval and the finished product. */
async function merged() {
  const box = await postageWorkspace();
  box.commit('Charge by weight');
  return box;
}

/** The branch only adds the step that the receipt's scenario lacked, for what the product did already. */
async function withNewStep() {
  const box = await merged();
  box.edit(STEPS, 'the label reads:', 'something else');
  box.commit('Merge the spec first');
  box.edit(STEPS, 'something else', 'the label reads:');
  const { id } = await box.scenario('receipt');
  const guard = (input = {}) =>
    box.call('evidence.guard', { scenarios: [id], reason: 'Receipts stay', ...input });
  return { ...box, id, guard };
}

describe('a branch whose spec was merged before it', () => {
  it('gets a verdict for what its code makes pass, and has those values changed', async () => {
    const box = await merged();
    box.edit(PRODUCT, '? 9', '? 4');
    box.commit('Merge the spec first');
    box.edit(PRODUCT, '? 4', '? 9');
    const proof = await box.prove({ base: 'HEAD', mutate: true });
    expect(findingsOf(proof)).toMatchObject({ killed: 2 });
    expect(findingsOf(proof).verdicts).toEqual({ 'The price follows the weight': 'detects' });
    expect(proof).toMatchObject({ ok: true, notices: [] });
    expect(named(proof.envelope, 'weight')).toBeUndefined();
    expect(proof.runs.map(({ build }) => build)).toEqual(['current', 'base', 'mutants']);
  });

  it('fails when step code alone turns a scenario green', async () => {
    const box = await withNewStep();
    box.edit(STEPS, 'assert.equal(this.posted.postage, postage);', '');
    const proof = await box.prove({ base: 'HEAD' });
    expect(findingsOf(proof).verdicts).toEqual({
      [RECEIPT]: 'vacuous',
      'A parcel goes to the islands for the same price': 'vacuous',
      'A parcel goes to the depot for nothing': 'vacuous',
    });
    expect(proof.ok).toBe(false);
  });

  it('says what it could not cover when the old step code does not run', async () => {
    const box = await merged();
    box.edit(STEPS, 'import assert', 'broken import assert');
    box.commit('Break the steps');
    box.edit(STEPS, 'broken ', '');
    expect(await box.prove({ base: 'HEAD' })).toMatchObject({
      errors: [],
      notices: [
        expect.stringMatching(/its own step code.*is not covered/),
        expect.stringMatching(/^Nothing/),
      ],
    });
  });

  it('says so when it exits with 0 and proved nothing', async () => {
    const box = await merged();
    const args = ['prove', '--base', 'HEAD', '--run', CUCUMBER];
    const said = 'Nothing was proved: no scenario is new, amended or newly passing since HEAD.';
    expect(await box.amigos(args)).toMatchObject({ status: 0, stdout: expect.stringContaining(said) });
    expect(await box.json(args)).toMatchObject({ ok: true, scenarios: [], notices: [said] });
  });
});

describe('a scenario that guards unchanged behaviour', () => {
  it('is no failure while it is marked, and the result says by whom', async () => {
    const box = await withNewStep();
    const prove = () => box.amigos(['prove', '--base', 'HEAD', '--run', CUCUMBER]);
    const mark = ['evidence', 'guard', `@scn-${box.id}`, '--reason', 'Receipts stay', '--as', 'Dana'];
    await box.json(mark);
    await box.json(mark);
    expect(readdirSync(path.join(box.root, GUARDS))).toHaveLength(1);
    const { status, stdout } = await prove();
    expect(stdout).toMatch(/guards +A light[^]*by Dana on .*, unsigned: Receipts stay[^]*Nothing was proved/);
    expect(status).toBe(0);
    expect((await box.scenario('receipt')).facts.redBefore).toMatchObject({
      state: 'unclear',
      label: 'Guards',
    });
    expect((await box.amigos(['evidence'])).stdout).toMatch(/unchanged behaviour by Dana/);

    expect((await box.amigos(['evidence', 'unguard', box.id])).stdout).toBe('Removed 1 mark.\n');
    expect((await box.amigos(['evidence', 'unguard', box.id])).stdout).toMatch(/no mark/);
    expect((await box.scenario('receipt')).facts.redBefore.state).toBe('no');
    expect((await prove()).status).toBe(1);
  });

  it('must still pass, and loses the mark with its wording', async () => {
    const box = await withNewStep();
    await box.guard();
    box.edit(PRODUCT, 'To ', 'For ');
    const proof = await box.prove({ base: 'HEAD', stories: [box.story] });
    expect(named(proof.scenarios, 'receipt')).toMatchObject({ verdict: 'mirror', guard: { by: 'owner' } });

    box.edit(FEATURE, 'To home', 'For home');
    await expect(box.guard()).rejects.toMatchObject({ code: 'drifted' });
    await box.call('lock.amend', {});
    await box.call('lock.approve', { story: box.story, reason: 'New label' });
    await box.call('lock.export', {});
    expect((await box.scenario('receipt')).guard).toBeNull();
    await expect(box.guard({ scenarios: ['nosuch'] })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('needs an approver’s signature where there are approvers', async () => {
    const box = await withNewStep();
    await box.call('lock.createKey', { passphrase: 'a passphrase for trials' });
    const refused = await sandbox(box.root).amigos(['evidence', 'guard', box.id, '--reason', 'Trust me']);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('Only an approver') });

    const { files } = await box.guard({ passphrase: 'a passphrase for trials', as: 'Somebody else' });
    expect((await box.scenario('receipt')).guard).toMatchObject({ by: 'owner', signed: true });

    const {
      format: _format,
      digest: _digest,
      signature: _signature,
      ...body
    } = JSON.parse(box.read(files[0]));
    await box.call('evidence.unguard', { scenarios: [box.id] });
    const unsigned = seal(body);
    box.write(`${GUARDS}/${unsigned.digest.slice(0, 12)}.json`, JSON.stringify(unsigned));
    box.write(`${GUARDS}/broken.json`, '{');
    expect((await box.show()).unreadable).toHaveLength(2);
    const proof = await box.prove({ base: 'HEAD' });
    expect(proof.ok).toBe(false);
    expect(proof.notices.join()).toContain('no approver signed it');
  });
});

describe('a run that does not finish', () => {
  it('leaves a valid result standing, however often it happens', async () => {
    const box = await postageWorkspace();
    await box.prove({ base: 'HEAD', mutate: true });
    const { facts } = await box.scenario('weight');
    const hang = { run: 'node -e "setInterval(() => 0, 1000)"', timeoutSeconds: 0.05, base: 'HEAD' };
    for (let count = 0; count < 11; count++) expect((await box.prove(hang)).errors).toHaveLength(1);
    await box.prove({ setup: 'exit 1' });
    expect((await box.scenario('weight')).facts).toEqual({
      ...facts,
      passing: { ...facts.passing, detail: expect.stringContaining('A later run did not finish') },
    });

    box.edit(PRODUCT, '10', '11');
    await box.prove(hang);
    expect((await box.scenario('weight')).facts.passing.label).toBe('Inconclusive');
  });
});
