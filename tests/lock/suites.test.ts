import { expect, test } from 'vitest';
import { gateWorkspace, lockedWorkspace, releasedGate, SUITE } from '../support/lock';

const JAVA = 'src/test/resources/features';

test.each([true, false])(
  'suites are found anywhere, but not copies or other workspaces (git: %s)',
  async (git) => {
    const box = await gateWorkspace();
    if (git) box.git('init', '-q');
    box.write('.gitignore', 'target\n');
    box.write('inner/specs/amigos.json', '{ "format": 1 }');
    const files = [`${JAVA}/cart/a.feature`, `${JAVA}/till/b.feature`, 'e2e/c.feature', 'e2e/more/d.feature'];
    const others = ['target/features', 'node_modules/x', '.cache', 'inner/features'].map(
      (folder) => `${folder}/e.feature`,
    );
    for (const file of [...files, ...others]) box.write(file, SUITE);
    expect(await box.call('lock.adoptable', {})).toEqual({
      features: 'features',
      featuresInUse: false,
      files: [],
      suites: [
        { folder: 'e2e', files: files.slice(2) },
        { folder: JAVA, files: files.slice(0, 2) },
      ],
    });
    await box.call('lock.saveSettings', { features: JAVA });
    await box.call('lock.adopt', { paths: ['e2e'] });
    expect(await box.call('lock.adoptable', {})).toMatchObject({
      featuresInUse: true,
      files: files.slice(0, 2),
      suites: [],
    });
  },
);

test('a new features folder is signed, and what was locked stays so', async () => {
  const box = await lockedWorkspace({ signed: true });
  expect((await box.call('lock.saveSettings', { features: 'src\\test\\resources/features/' })).features).toBe(
    JAVA,
  );
  for (const verdict of [await box.verify(), releasedGate(box)])
    expect(verdict).toMatchObject({ ok: true, scenarios: 2 });
});

test.each(['../outside', '.hidden/features', 'specs/amigos.json', ' '])(
  '“%s” is refused as the features folder',
  async (features) => {
    const box = await gateWorkspace();
    await expect(box.call('lock.saveSettings', { features })).rejects.toThrow();
    expect((await box.call('lock.settings', {})).features).toBe('features');
  },
);
