import { describe, expect, it } from 'vitest';
import { EXPECTED_FINDINGS, findingsOf } from '../../scripts/runner-trial';
import { contentsOf, CUCUMBER, FEATURE, named, postageWorkspace, upload } from './trial';

const PRODUCT = 'src/postage.mjs';
const STEPS = 'features/step_definitions/postage.mjs';

/** The patch that these replacements would make. The files stay as they were. */
function patchOf(box, ...replacements) {
  for (const replacement of replacements) box.edit(...replacement);
  const patch = `${box.git('diff')}\n`;
  box.git('checkout', '--', '.');
  return patch;
}

describe('amigos prove under real cucumber-js', () => {
  it('gives each verdict, finds the survivor in three starts, and changes no byte of the repository', async () => {
    const box = await postageWorkspace();
    const before = contentsOf(box.root);
    const { status, stdout } = await box.amigos([
      'prove',
      '--base',
      'HEAD',
      '--mutate',
      '--run',
      CUCUMBER,
      '--json',
    ]);
    const proof = JSON.parse(stdout);

    expect(status).toBe(1);
    expect(findingsOf(proof)).toEqual(EXPECTED_FINDINGS);
    for (const { id } of proof.scenarios) expect(box.read(FEATURE)).toContain(`@scn-${id}`);
    expect(proof.runs.map(({ build, command, exitCode }) => [build, command, exitCode])).toEqual([
      ['current', CUCUMBER, 1],
      ['base', CUCUMBER, 1],
      ['mutants', CUCUMBER, 1],
    ]);
    expect(proof.base).toMatchObject({
      commit: box.git('rev-parse', 'HEAD'),
      changedFiles: [PRODUCT],
      stepCode: [STEPS],
    });
    expect(stdout).not.toContain('amigos-prove-');
    expect(contentsOf(box.root)).toEqual(before);
  });

  it('finds the same in Markdown with Gherkin', async () => {
    const box = await postageWorkspace({ markdown: true });
    const proof = await box.prove({ base: 'HEAD', mutate: true });
    expect(findingsOf(proof)).toEqual(EXPECTED_FINDINGS);
    expect(proof.base.changedFiles).toEqual([PRODUCT]);
  });

  it('expects the failure at the step that the approved story names', async () => {
    const box = await postageWorkspace();
    const [abroad, weight] = [await box.scenario('abroad'), await box.scenario('weight')];
    const edits = [
      { type: 'scenario', item: abroad.id, failsAt: 'When it is posted to "abroad"' },
      { type: 'scenario', item: weight.id, failsAt: 'it is posted to "home"' },
    ];
    await box.call('story.edit', { story: box.story, edits });
    await box.call('lock.approve', { story: box.story, reason: 'Name the steps' });
    await box.call('lock.export', {});

    const { scenarios } = await box.prove({ base: 'HEAD' });
    expect(named(scenarios, 'abroad').verdict).toBe('detects');
    expect(named(scenarios, 'weight').verdict).toBe('red-elsewhere');
  });

  it('judges only what was amended since the base, and keeps new failures apart from old ones', async () => {
    const box = await postageWorkspace();
    box.write('features/other.feature', 'Feature: Other\n  Scenario: Unlocked\n    Given a shop\n');
    box.commit('Charge by weight');
    const weight = await box.scenario('weight');
    const gherkin = weight.gherkin.replace('| 9 ', '| 8 ');
    await box.call('story.edit', {
      story: box.story,
      edits: [{ type: 'scenario', item: weight.id, gherkin }],
    });
    await box.call('lock.approve', { story: box.story, reason: 'Heavy parcels are cheaper now' });
    await box.call('lock.export', {});
    box.edit(PRODUCT, '9', '8');

    const clean = await box.prove({ base: 'main' });
    expect(clean.scenarios.map(({ id, verdict }) => [id, verdict])).toEqual([[weight.id, 'detects']]);
    expect(named(clean.envelope, 'islands').state).toBe('failed-before');
    expect(named(clean.envelope, 'Unlocked')).toMatchObject({ id: null, state: 'passing' });
    expect(clean.ok).toBe(true);

    box.edit(PRODUCT, 'To ', 'For ');
    const broken = await box.prove({ base: 'main' });
    expect(broken.envelope.filter(({ state }) => state === 'new-failure').map(({ name }) => name)).toEqual([
      'A light parcel has a receipt',
    ]);
    expect(broken.ok).toBe(false);

    expect((await box.prove({ base: 'main', stories: [box.story] })).scenarios).toHaveLength(8);
  });

  it('judges a scenario that was approved before the base once its pending tag comes off', async () => {
    const box = await postageWorkspace();
    await box.call('lock.saveSettings', { gate: { pendingTag: '@wip' } });
    const { id, gherkin } = await box.scenario('weight');
    const edits = [{ type: 'scenario', item: id, gherkin: gherkin.replace('| 9 ', '| 8 ') }];
    await box.call('story.edit', { story: box.story, edits });
    await box.call('lock.approve', { story: box.story, reason: 'Heavy parcels will be cheaper' });
    await box.call('lock.export', {});
    box.commit('Approve the new price');
    expect(named((await box.prove({})).scenarios, 'weight')).toBeUndefined();

    box.edit(FEATURE, '@wip', '');
    box.edit(PRODUCT, '9', '8');
    expect(findingsOf(await box.prove({ base: 'HEAD' })).verdicts).toEqual({
      'The price follows the weight': 'detects',
    });
  });

  it('shows which claims notice each patch of a defect bank', async () => {
    const box = await postageWorkspace();
    box.commit('Charge by weight');
    const patches = {
      'flat-price.patch': patchOf(box, [PRODUCT, '? 9', '? 4']),
      'wrong-carrier.diff': patchOf(box, [PRODUCT, 'Swift', 'Slow']).replaceAll('\n', '\r\n'),
      'outdated.patch': patchOf(box, [PRODUCT, 'Swift', 'Slow']).replaceAll('weight', 'mass'),
      'notes.txt': 'Not a patch',
    };
    for (const [name, patch] of Object.entries(patches)) box.write(`bank/${name}`, patch);

    const { status, stdout, stderr } = await box.amigos(['prove', '--fault', 'bank', '--run', CUCUMBER]);
    expect(stdout).toContain('flat-price.patch: Noticed by “Heavy parcels cost more”');
    expect(stdout).toContain('wrong-carrier.diff: No claim notices it.');
    expect(stdout).toContain('outdated.patch: Not measured');
    expect(stdout).toMatch(/detects +The price follows the weight/);
    expect(stderr).toContain('With the fault outdated.patch: The patch does not apply');
    expect(status).toBe(2);
  });

  it('takes only the product from a reverted fix, and keeps its scenario and steps', async () => {
    const box = await postageWorkspace();
    box.commit('Charge by weight');
    const faults = [
      upload('revert.patch', `${box.git('show', '-R', 'HEAD')}\n`),
      upload('steps.patch', patchOf(box, [STEPS, 'assert.equal', 'assert.notEqual'])),
    ];
    const proof = await box.prove({ faults });
    expect(proof.faults[0].changedFiles).toEqual([PRODUCT]);
    expect(findingsOf(proof).verdicts).toMatchObject({
      'The price follows the weight': 'detects',
      'A parcel goes abroad': 'red-elsewhere',
    });
    expect(proof.errors).toEqual([expect.stringContaining('a fault must change the product')]);
  });

  it('calls a scenario inconclusive when the old build cannot be set up', async () => {
    const box = await postageWorkspace();
    box.write('src/new.cjs', '');
    await box.call('evidence.saveRunner', {
      run: CUCUMBER,
      setup: 'node src/new.cjs',
      link: ['node_modules'],
    });
    const proof = await box.prove({ base: 'HEAD' });
    expect(named(proof.scenarios, 'weight')).toMatchObject({
      verdict: 'inconclusive',
      current: { status: 'passed' },
      base: { outcome: { status: 'broken-setup' } },
    });
    expect(proof.errors).toEqual(['With the old build (HEAD): The set-up command failed (exit code 1).']);
  });

  it('does not count a mutant as killed when its step is merely undefined', async () => {
    const box = await postageWorkspace();
    box.edit(STEPS, "{string}', function (_carrier)", '"Swift"\', function ()');
    const abroad = named((await box.prove({ mutate: true })).scenarios, 'abroad');
    expect(abroad.survivors).toEqual([]);
    expect(abroad.mutation).toEqual({
      killed: 1,
      inconclusive: [
        expect.objectContaining({ value: 'Swift', why: 'no step definition matches the changed step' }),
      ],
    });
  });

  it('does not count a failure that an unchanged copy shares', async () => {
    const box = await postageWorkspace();
    box.edit(
      STEPS,
      'assert.ok(this.posted.carrier);',
      'assert.ok((globalThis.asked = (globalThis.asked ?? 0) + 1) === 1);',
    );
    const { mutation } = named((await box.prove({ mutate: true })).scenarios, 'abroad');
    expect(mutation.killed).toBe(0);
  });
});
