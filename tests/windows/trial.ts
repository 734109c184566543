// Run by “npm run try:windows”, inside Windows Node. It needs no git.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, copyFileSync, cpSync, existsSync, openSync, rmSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { expireLock, filesOf, withFault } from '../support/faults';
import { AMIGOS, isolateEnvironment, PRODUCT, removeTemporaryFolders, sandbox } from '../support/sandbox';

const STORIES = ['book', 'film'];
const FEATURE = 'features/renew-a-film.feature';

assert.equal(process.platform, 'win32');
isolateEnvironment();
process.env.AMIGOS_PASSPHRASE = 'for this trial only';
after(removeTemporaryFolders);

async function run(box, args, status = 0, options = undefined) {
  const result = await box.amigos(args, options);
  assert.equal(result.status, status, `amigos ${args.join(' ')}: ${result.stdout}${result.stderr}`);
  return result;
}

function copyOf(root) {
  const copy = sandbox();
  cpSync(root, copy.root, { recursive: true });
  return copy;
}

function storyOf(id) {
  const origin = { kind: 'answered', by: 'owner', at: '2026-01-05T09:00:00.000Z' };
  const gherkin = `Scenario: A ${id} is renewed\n  Given a ${id} on loan\n  When the member renews it\n  Then it is due in 14 days`;
  return JSON.stringify({
    format: 1,
    id,
    title: `Renew a ${id}`,
    created: origin.at,
    draft: `As a member, I want to renew a ${id}, so that I avoid a fine.`,
    claims: [{ id: `${id}c`, state: 'accepted', origin, text: `A ${id} can be renewed` }],
    scenarios: [{ id: `${id}s`, state: 'accepted', origin, claim: `${id}c`, gherkin }],
  });
}

const approved = sandbox();
await run(approved, ['init']);
await run(approved, ['key', 'new', '--as', 'Zoë']);
for (const id of STORIES) {
  approved.write(`specs/stories/${id}.yaml`, storyOf(id));
  await run(approved, ['approve', id, '--as', 'Zoë']);
}
const exported = copyOf(approved.root);
await run(exported, ['export']);
const states = { old: filesOf(approved.root), new: filesOf(exported.root) };

test('a backlog is imported, refined and reported, in a folder with an awkward name', async () => {
  const box = sandbox(path.join(sandbox().root, 'Bücher & more (2)'));
  box.write('backlog.txt', 'As a clerk, I want to find a loan quickly, so that the queue stays short.\r\n');
  await run(box, ['init']);
  await run(box, ['import', 'backlog.txt']);
  const [{ id }] = (await box.json(['status'])).stories;
  await run(box, ['refine', id, '--offline']);
  await run(box, ['report', '--out', 'report.html']);
  assert.match(box.read('report.html'), /find a loan/i);
});

test('a signed lock passes with CRLF, catches a change, and is restored', async () => {
  const box = copyOf(exported.root);
  for (const [file, text] of Object.entries(states.new)) box.write(file, text.replaceAll('\n', '\r\n'));
  const text = box.read(FEATURE);
  await run(box, ['verify']);
  box.write(FEATURE, text.replace('14 days', '15 days'));
  await run(box, ['verify'], 1);
  await run(box, ['restore']);
  assert.equal(box.read(FEATURE), text);
  await run(box, ['verify']);
});

test('a workspace of release 0.1.0 verifies', async () => {
  await run(copyOf(path.join(PRODUCT, 'tests/fixtures/format-1')), ['verify']);
});

test('an export that is killed at any point leaves the old state or the new one, whole', async (context) => {
  const seen = [];
  for (let at = 1; ; at++) {
    const box = copyOf(approved.root);
    if ((await box.amigos(['export'], withFault('kill', at))).status === 0) break;
    expireLock(box.root);
    await run(box, ['status']);
    const files = filesOf(box.root);
    seen.push(FEATURE in files ? 'new' : 'old');
    assert.deepEqual(files, states[seen.at(-1)], `after a kill at change ${at}`);
  }
  assert.deepEqual(new Set(seen), new Set(['old', 'new']));
  context.diagnostic(`${seen.length} kills`);
});

/** Drifts both files, and holds the second open as a virus scanner would. */
function held() {
  const box = copyOf(exported.root);
  for (const file of STORIES.map((id) => `features/renew-a-${id}.feature`))
    box.write(file, box.read(file).replace('14 days', '15 days'));
  const handle = openSync(path.join(box.root, FEATURE), 'r');
  return { box, letGo: () => closeSync(handle) };
}

test('a save outlasts a program that has a file open for a moment', async () => {
  const { box, letGo } = held();
  let isDone = false;
  const restoring = run(box, ['restore']).finally(() => (isDone = true));
  while (!isDone && box.read('features/renew-a-book.feature').includes('15 days')) await sleep(50);
  await sleep(500);
  letGo();
  await restoring;
  assert.deepEqual(filesOf(box.root), states.new);
});

test('a save is taken back, and names the file, when that stays open', async () => {
  const { box, letGo } = held();
  const before = filesOf(box.root);
  const { stderr } = await run(box, ['restore'], 2).finally(letGo);
  assert.match(stderr, /renew-a-film\.feature: Could not write/);
  assert.deepEqual(filesOf(box.root), before);
});

test('a paused writer keeps its turn, and once it is killed the next one finishes its save', async () => {
  const box = copyOf(approved.root);
  const env = { ...box.env(), ...withFault('pause', FEATURE).env };
  const paused = spawn(process.execPath, [AMIGOS, 'export'], { cwd: box.root, env });
  await once(paused.stderr, 'data');
  const next = run(box, ['status']);
  await sleep(12_000);
  const hasWaited = !existsSync(path.join(box.root, FEATURE));
  paused.kill();
  assert.match((await next).stderr, /An interrupted save was finished/);
  assert.ok(hasWaited);
  assert.deepEqual(filesOf(box.root), states.new);
});

test('a git.exe at the root of a repository is never run', async () => {
  const box = copyOf(exported.root);
  const sign = path.join(box.root, 'it-ran');
  box.write('.git/HEAD', 'ref: refs/heads/main\n');
  // A copy of Node, which leaves a sign when it starts under that name.
  copyFileSync(process.execPath, path.join(box.root, 'git.exe'));
  box.write(
    'sign.cjs',
    `if (process.execPath.endsWith('git.exe')) require('fs').writeFileSync(${JSON.stringify(sign)}, '');`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(box.root, 'sign.cjs'))}` };
  spawnSync('git', ['status'], { cwd: box.root, env: { ...box.env(), ...env } });
  assert.ok(existsSync(sign), 'a bare “git” does find it');
  rmSync(sign);

  const commands = [
    'status',
    'verify',
    'verify --staged',
    'verify --base main',
    'restore',
    'brief new book --question Why? --option Yes --option No --offline',
    'brief list',
    'install-hooks',
    'prove --base main',
  ];
  for (const command of commands) {
    await box.amigos(command.split(' '), { env });
    assert.ok(!existsSync(sign), `amigos ${command} ran it`);
  }
});
