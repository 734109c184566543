import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { printEvidence } from '../../shared/evidence/print-evidence';
import { sandbox, temporaryFolder } from '../support/sandbox';
import { CUCUMBER, FEATURE, postageWorkspace, upload } from './trial';

const states = ({ facts }) =>
  Object.fromEntries(Object.entries(facts).map(([name, { state }]) => [name, state]));

/** What CI would leave behind. */
function reportOf(box, format = 'message') {
  const file = path.join(temporaryFolder(), 'report');
  const command = CUCUMBER.replace('message:{report}', `"${format}":"${file}"`);
  // In CI the runner would name the commit of this project.
  expect(() =>
    execSync(command, { cwd: box.root, env: { PATH: process.env.PATH }, stdio: 'ignore' }),
  ).toThrow();
  return readFileSync(file, 'utf8');
}

describe('the evidence of a claim', () => {
  it('says what was not measured, then what was, and goes stale with the code or the text', async () => {
    const box = await postageWorkspace();
    const unmeasured = {
      passing: 'not-measured',
      redBefore: 'not-measured',
      sensitive: 'not-measured',
      reviewed: 'not-measured',
    };
    expect(states(await box.scenario('weight'))).toEqual({ intact: 'yes', approved: 'yes', ...unmeasured });

    await box.prove({ base: 'HEAD', mutate: true });
    const measured = { passing: 'yes', redBefore: 'yes', sensitive: 'yes', reviewed: 'not-measured' };
    expect(states(await box.scenario('weight'))).toMatchObject(measured);
    const markdown = (await box.amigos(['evidence'])).stdout;
    expect(markdown).toContain(
      '| Heavy parcels cost more | ✓ Intact | ✓ owner | ✓ Passes | ✗ Always green | ✓ Sensitive | not measured |',
    );
    expect(markdown).toContain('Still passes with “Swift” changed to “Swifx” in: And the carrier is "Swift"');
    expect(markdown).toContain(`$ ${CUCUMBER}`);
    expect(markdown).toContain('Scenarios with the old build (HEAD): exit code 1');
    expect(markdown).toMatch(/Changed since HEAD \(\w{8}\): src\/postage.mjs/);
    expect(markdown).toContain('6 !== 4');

    box.commit('Committing changes no code');
    box.write('evidence.md', markdown);
    expect(states(await box.scenario('weight'))).toMatchObject(measured);

    const stale = { passing: 'stale', redBefore: 'stale', sensitive: 'stale' };
    box.edit('src/postage.mjs', '10', '11');
    expect(states(await box.scenario('weight'))).toMatchObject(stale);
    box.git('checkout', '--', 'src');
    expect(states(await box.scenario('weight'))).toMatchObject(measured);

    box.edit(FEATURE, '| 9 ', '| 8 ');
    expect(states(await box.scenario('weight'))).toMatchObject({ intact: 'no', ...stale });
    await box.call('lock.amend', {});
    await box.call('lock.approve', { story: box.story, reason: 'Cheaper' });
    await box.call('lock.export', {});
    expect(states(await box.scenario('weight'))).toMatchObject({ intact: 'yes', ...stale });
    expect(states(await box.scenario('receipt')).passing).toBe('yes');
  });

  it('gives no credit for a run of text that was bent', async () => {
    const box = await postageWorkspace();
    box.edit(FEATURE, 'the postage is 0', 'the postage is 4');
    const { scenarios } = await box.prove({});
    expect(scenarios.filter(({ hash }) => !hash).map(({ name }) => name)).toEqual([
      'A parcel goes to the depot for nothing',
    ]);
    expect(states(await box.scenario('depot'))).toMatchObject({ intact: 'no', passing: 'stale' });
  });

  it('counts a review only from somebody who did not approve, and only for the code that was read', async () => {
    const box = await postageWorkspace();
    await expect(box.call('evidence.review', { story: box.story, as: 'Owner' })).rejects.toThrow(/approved/);
    expect(
      (await box.amigos(['evidence', 'review', box.story, '--as', 'a | <b>', '--reason', 'Fine'])).status,
    ).toBe(0);
    expect((await box.scenario('weight')).facts.reviewed).toMatchObject({ state: 'yes', label: 'a | <b>' });
    expect(printEvidence([await box.show()])).toContain('| ✓ a \\| \\<b\\> |');
    box.edit('features/step_definitions/postage.mjs', 'assert.equal', 'assert.ok');
    expect((await box.scenario('weight')).facts.reviewed.state).toBe('stale');
  });

  it('reaches teammates when it is saved, and outlives a damaged record', async () => {
    const box = await postageWorkspace();
    await box.prove({ save: true });
    box.write('specs/evidence/notes/broken.json', '{\n"format": 1,');
    const { stories } = await sandbox(box.root).json(['evidence']);
    expect(stories[0].claims[0].facts.passing.state).toBe('yes');
    expect(stories[0].unreadable).toMatchObject([
      { place: { file: 'specs/evidence/notes/broken.json', line: 2 } },
    ]);
  });
});

describe('a report from CI', () => {
  it.each(['message', 'json'])(
    'is imported as %s, and speaks only for the commit and the text that it ran',
    async (format) => {
      const box = await postageWorkspace();
      const commit = box.commit('Charge by weight');
      const report = upload('ci.json', reportOf(box, format));
      box.edit(FEATURE, 'Feature:', '# Lines move\n\n\nFeature:');

      await box.call('evidence.import', { report, commit: 'HEAD~1' });
      expect((await box.scenario('weight')).facts.passing.state).toBe('stale');
      await box.call('evidence.import', { report, commit });
      expect(states(await box.scenario('weight'))).toMatchObject({
        passing: 'yes',
        redBefore: 'not-measured',
      });
      expect((await box.scenario('scales')).facts.passing.detail).toContain('fails in its set-up');

      const { id, gherkin } = await box.scenario('receipt');
      await box.call('story.edit', {
        story: box.story,
        edits: [{ type: 'scenario', item: id, gherkin: gherkin.replace('To home', 'For home') }],
      });
      await box.call('lock.approve', { story: box.story, reason: 'New label' });
      await box.call('lock.export', {});
      expect((await box.call('evidence.import', { report })).code.assumed).toBe(true);
      expect((await box.scenario('receipt')).facts.passing.state).toBe('stale');
    },
  );

  it('may be the whole proof', async () => {
    const box = await postageWorkspace();
    const proof = await box.prove({ mutate: true });
    const teammate = sandbox(box.root);
    teammate.write('downloaded.json', JSON.stringify(proof));
    await teammate.json(['evidence', 'import', 'downloaded.json']);
    expect((await teammate.json(['evidence'])).stories[0].claims[0].facts.sensitive.state).toBe('yes');
  });

  it('is refused when it is cut off or about other scenarios', async () => {
    const box = await postageWorkspace();
    const untagged = readFileSync('tests/fixtures/runners/reports/behave.current.json', 'utf8');
    await expect(box.call('evidence.import', { report: upload('ci.json', untagged) })).rejects.toThrow(
      /None of the scenarios/,
    );
    await expect(
      box.call('evidence.import', { report: upload('ci.json', untagged.slice(0, 900)) }),
    ).rejects.toThrow(/cut off/);
    expect((await box.show()).proofs).toEqual([]);
  });
});

it('ends a failing scenario in one of two recorded conclusions', async () => {
  const box = await postageWorkspace();
  const [islands, depot, weight] = [
    await box.scenario('islands'),
    await box.scenario('depot'),
    await box.scenario('weight'),
  ];
  const conclude = (scenario, conclusion, gherkin) =>
    box.call('evidence.conclude', {
      scenario: scenario.id,
      conclusion,
      reason: 'See the price list',
      gherkin,
    });
  const view = () => box.call('story.get', { story: box.story });
  await box.prove({});
  await expect(conclude(weight, 'product-wrong')).rejects.toThrow(/not failing/);

  await box.amigos([
    'evidence',
    'conclude',
    islands.id,
    'product-wrong',
    '--reason',
    'No surcharge was agreed',
  ]);
  expect((await box.scenario('islands')).conclusion).toMatchObject({
    kind: 'product-wrong',
    by: 'owner',
    reason: 'No surcharge was agreed',
  });
  expect((await view()).status).toBe('locked');

  await expect(conclude(depot, 'scenario-wrong', 'Then nonsense')).rejects.toMatchObject({
    code: 'invalid-input',
  });
  await conclude(depot, 'scenario-wrong');
  expect((await view()).blockers).toMatchObject([
    { kind: 'question', message: expect.stringContaining('depot') },
  ]);
  expect((await view()).status).toBe('amending');

  await conclude(depot, 'scenario-wrong', depot.gherkin.replace('is 0', 'is 4'));
  expect(await view()).toMatchObject({ status: 'amending', blockers: [] });
  expect((await box.call('lock.review', { story: box.story })).difference.scenarios).toMatchObject([
    { id: depot.id, change: 'changed' },
  ]);
  expect((await box.call('lock.verify', {})).ok).toBe(true);
});
