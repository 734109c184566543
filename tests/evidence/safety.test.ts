import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { AMIGOS, temporaryFolder } from '../support/sandbox';
import { contentsOf, CUCUMBER, named, postageWorkspace } from './trial';

/** A runner that scribbles on its folder, ignores a polite stop and leaves a detached child. Both beat until they end. */
function hangingRunner(box) {
  const beats = temporaryFolder();
  box.write(
    'hang.cjs',
    `const fs = require('node:fs');
    const role = process.argv[2] ?? 'runner';
    process.on('SIGTERM', () => {});
    fs.writeFileSync('src/postage.mjs', 'scribble');
    if (role === 'runner') require('node:child_process').spawn(process.execPath, ['hang.cjs', 'child'], { detached: true, stdio: 'ignore' });
    setInterval(() => fs.appendFileSync(require('node:path').join(${JSON.stringify(beats)}, role), '.'), 20);
    setTimeout(() => process.exit(), 60000);`,
  );
  const counts = () => readdirSync(beats).map((role) => readFileSync(path.join(beats, role)).length);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 250));
  return {
    run: 'node hang.cjs',
    started: () => expect.poll(counts, { timeout: 30_000 }).toHaveLength(2),
    async expectStopped() {
      await pause();
      const before = counts();
      await pause();
      expect(before).toHaveLength(2);
      expect(counts()).toEqual(before);
    },
  };
}

describe('a runner that hangs', () => {
  it('is stopped at the time limit with its children, and nothing passes', async () => {
    const box = await postageWorkspace();
    const runner = hangingRunner(box);
    const proof = await box.prove({ run: runner.run, timeoutSeconds: 4 });
    expect(proof.errors).toEqual(['With the current code: The runner was stopped at the time limit of 4 s.']);
    expect(new Set(proof.scenarios.map(({ verdict }) => verdict))).toEqual(new Set(['inconclusive']));
    await runner.expectStopped();
  });

  // Windows has no signal that one process can send to another.
  it.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGINT and SIGINT', 'SIGHUP'])(
    'leaves nothing behind after %s',
    async (signals) => {
      const box = await postageWorkspace();
      const runner = hangingRunner(box);
      box.git('add', 'hang.cjs');
      const [before, temporary] = [contentsOf(box.root), temporaryFolder()];
      const amigos = spawn(process.execPath, [AMIGOS, 'prove', '--base', 'HEAD', '--run', runner.run], {
        cwd: box.root,
        env: { ...box.env(), TMPDIR: temporary },
      });
      const exited = once(amigos, 'exit');
      await runner.started();
      for (const signal of signals.split(' and ')) {
        amigos.kill(signal);
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
      expect((await exited)[0]).toBe(2);
      await runner.expectStopped();
      expect(contentsOf(box.root)).toEqual(before);
      expect(readdirSync(temporary)).toEqual([]);
    },
  );
});

it.each([
  ['writes none', '', /wrote no report \(exit code 0\)/],
  ['writes an empty one', 'fs.writeFileSync(report, "")', /report is empty/],
  ['cuts it off', 'fs.writeFileSync(report, \'{"meta":{}}\\n{"testRunStarted":{}}\\n\')', /cut off/],
])('a runner that exits with 0 and %s is an error', async (_what, code, cause) => {
  const box = await postageWorkspace();
  box.write('runner.cjs', `const fs = require('node:fs'), report = process.argv[2]; ${code}`);
  const { status, stderr, stdout } = await box.amigos([
    'prove',
    '--run',
    'node runner.cjs {report}',
    '--json',
  ]);
  expect(stderr).toMatch(cause);
  expect(JSON.parse(stdout).ok).toBe(false);
  expect(status).toBe(2);
});

it('names the cause when it cannot start', async () => {
  const box = await postageWorkspace();
  const draft = await box.addStory({ title: 'Draft' });
  await expect(box.call('evidence.prove', {})).rejects.toMatchObject({ code: 'no-runner' });
  await expect(box.prove({ base: 'nowhere' })).rejects.toMatchObject({ code: 'unknown-ref' });
  await expect(box.prove({ stories: [draft.id] })).rejects.toThrow(/not approved and exported/);
});

it('keeps story text away from the shell', async () => {
  const box = await postageWorkspace();
  const marker = path.join(temporaryFolder(), 'marker').replaceAll('\\', '/');
  const words = `$(touch ${marker}) \`touch ${marker}\`; touch ${marker}`;
  box.write(
    'features/odd $(name).feature',
    `Feature: ${words}\n  Scenario: ${words}\n    Given a parcel of 1 kg\n    When it is posted to "${words}"\n    Then the label reads:\n      """\n      To ${words}\n      """\n`,
  );
  await box.call('lock.adopt', {});
  const proof = await box.prove({ mutate: true, stories: [words] });
  expect(proof.scenarios).toMatchObject([{ name: words, verdict: 'passing', survivors: [] }]);
  expect(existsSync(marker)).toBe(false);
});

it('keeps secrets out of what it records, and the passphrase from the runner', async () => {
  const box = await postageWorkspace();
  box.write(
    'runner.cjs',
    'console.error(`Error: refused ${process.env.SHOP_TOKEN} ${process.env.AMIGOS_PASSPHRASE} ${process.env.AMIGOS_TOKEN_JIRA}`)',
  );
  const { stdout } = await box.amigos(['prove', '--run', 'node runner.cjs', '--json'], {
    env: {
      SHOP_TOKEN: 'made-up-for-this-test',
      AMIGOS_PASSPHRASE: 'made up',
      AMIGOS_TOKEN_JIRA: 'made-up-too',
    },
  });
  expect(JSON.parse(stdout).runs[0].output).toEqual(['Error: refused [SHOP_TOKEN] undefined undefined']);
});

it('in the app, runs a repository’s command only once it is allowed, and asks again when it changes', async () => {
  const box = await postageWorkspace({ kind: 'browser' });
  const setRunner = (evidence) => box.workspace.write([box.workspace.sectionChange('evidence', evidence)]);
  await setRunner({ run: CUCUMBER });
  await expect(box.call('evidence.prove', {})).rejects.toMatchObject({ code: 'consent-needed' });

  // Saving another setting is no consent to the command.
  const { unconfirmed } = await box.call('evidence.saveRunner', { run: CUCUMBER, timeoutSeconds: 90 });
  expect(unconfirmed).toEqual([CUCUMBER]);
  await box.call('evidence.allow', { commands: unconfirmed });
  expect(named((await box.call('evidence.prove', {})).scenarios, 'weight').verdict).toBe('passing');

  await setRunner({ run: CUCUMBER, setup: 'node --version' });
  await expect(box.call('evidence.prove', {})).rejects.toThrow(/node --version/);
  await box.session.close();
});
