import { expect, it } from 'vitest';
import { testWorkspace } from '../support/workspace';
import { lendCucumber } from './trial';

it('the example teaches what its README says, outside any repository', async () => {
  const box = await testWorkspace({ example: true, host: { env: process.env } });
  lendCucumber(box.root);
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 4 });

  const command = /amigos (prove .*)/.exec(box.read('README.md'))[1].split(' ');
  const proof = await box.json(command);
  expect(
    proof.scenarios.map(({ id, verdict, survivors }) => [id, verdict, survivors.map(({ value }) => value)]),
  ).toEqual([
    ['fifth', 'vacuous', []],
    ['recovered', 'detects', []],
    ['backlog', 'vacuous', []],
    ['notice', 'vacuous', ['Invoices was disabled after too many failed deliveries']],
  ]);
  expect(proof.faults[0].noticedBy.map(({ claim }) => claim)).toEqual([
    'A successful delivery starts the count again',
  ]);
  expect(proof.ok).toBe(false);

  const steps = 'features/step_definitions/endpoint.js';
  const mended = /```js\n([^`]*)```/.exec(box.read('README.md'))[1];
  box.write(steps, box.read(steps).replace(/\/\/ Weak on purpose.*/s, mended));
  expect((await box.amigos(command)).status).toBe(0);
});
