import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expireLock, withFault } from './support/faults';
import { AMIGOS, PRODUCT } from './support/sandbox';
import { readyStory, testWorkspace } from './support/workspace';

const OLD_GATE = path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs');
const STORIES = 5;
const OTHER_SAVE = [{ file: 'other.txt', content: 'saved' }];
/** The rename that an import has come to. */
const POINTS = { 'before its journal': 'journal.json', 'among its files': 'staged-2' };

async function backlog() {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', ...readyStory() });
  const lines = Array.from({ length: STORIES }, (_, n) => `As a clerk, I want report ${n}, so that I know.`);
  box.write('backlog.txt', lines.join('\n'));
  return { ...box, imported: () => box.workspace.list('specs/stories').length - 1 };
}

/** An import that has stood still for longer than its lock lasts. */
async function pausedImport(point) {
  const box = await backlog();
  const env = { ...box.env(), ...withFault('pause', point).env };
  const child = spawn(process.execPath, [AMIGOS, 'import', 'backlog.txt'], { cwd: box.root, env });
  onTestFinished(() => void child.kill());
  await once(child.stderr, 'readable');
  expireLock(box.root);
  const resume = async () => {
    child.stdin.end();
    const [[status], stderr] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
    return { status, stderr };
  };
  return { ...box, pid: child.pid, resume };
}

describe.each(Object.entries(POINTS))('a writer that is paused %s', (_name, point) => {
  test('keeps its turn: the next gives up and names it, or waits', async () => {
    const box = await pausedImport(point);
    const [start, real] = [Date.now(), Date.now];
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => start + (real() - start) * 40);
    await expect(box.workspace.write(OTHER_SAVE).finally(() => clock.mockRestore())).rejects.toMatchObject({
      code: 'busy',
      message: expect.stringContaining(`process ${box.pid}`),
    });
    const waiting = box.workspace.write(OTHER_SAVE);
    expect((await box.resume()).status).toBe(0);
    expect([await waiting, box.imported()]).toEqual([['other.txt'], STORIES]);
  });

  test('on another computer is taken over, and reports what is on disk', async () => {
    const box = await pausedImport(point);
    const folder = readdirSync(path.join(box.root, 'specs/.scratch')).find((name) =>
      name.startsWith('save-'),
    );
    const writer = `specs/.scratch/${folder}/writer.json`;
    box.write(writer, JSON.stringify({ ...JSON.parse(box.read(writer)), computer: 'another' }));
    await box.workspace.write(OTHER_SAVE);
    expect({ ...(await box.resume()), imported: box.imported() }).toMatchObject(
      point === 'journal.json'
        ? { status: 2, stderr: expect.stringContaining('nothing was saved'), imported: 0 }
        : { status: 0, imported: STORIES },
    );
  });

  test('loses nothing to the gate script of 0.1.0', async () => {
    const box = await pausedImport(point);
    // That script raises briefs only on stories of its own format.
    const story = 'specs/stories/loan.yaml';
    box.write(story, box.read(story).replace('format: 2', 'format: 1'));
    const brief = [
      'brief',
      'new',
      'loan',
      '--question',
      'How long?',
      '--option',
      'A week',
      '--option',
      'A day',
    ];
    const old = spawnSync(process.execPath, [OLD_GATE, ...brief], { cwd: box.root, env: box.env() });
    expect([old.status, (await box.resume()).status, box.imported()]).toEqual([0, 0, STORIES]);
  });
});

describe('what recovery left alone is told', () => {
  async function crashedThenEdited() {
    const box = await backlog();
    await box.amigos(['import', 'backlog.txt'], withFault('kill', 'staged-2'));
    expireLock(box.root);
    const folder = box.workspace.list('specs/.scratch').find((name) => name.startsWith('save-'));
    const journal = JSON.parse(box.read(`specs/.scratch/${folder}/journal.json`));
    const { file } = journal.findLast((one) => one.file.startsWith('specs/stories/'));
    box.write(file, 'By hand');
    return { ...box, file };
  }

  test('on standard error, which keeps --json one document', async () => {
    const box = await crashedThenEdited();
    const { stdout, stderr } = await box.amigos(['status', 'loan', '--json']);
    expect(JSON.parse(stdout).story).toBe('loan');
    // Five stories, and the record that undoes the import.
    expect(stderr).toContain(
      `It wrote 5 of 6 files. Left alone, since later work could be lost: ${box.file}.`,
    );
    expect(box.read(box.file)).toBe('By hand');
  });

  test('to a page that begins to listen after its first call', async () => {
    const { root, file } = await crashedThenEdited();
    const { session } = await testWorkspace({ root, host: { kind: 'browser' } });
    const events = [];
    session.subscribe((event) => events.push(event));
    await session.close();
    expect(events).toEqual([
      expect.objectContaining({ type: 'notice', body: expect.stringContaining(file) }),
    ]);
  });
});
