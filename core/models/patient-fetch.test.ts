import { expect, onTestFinished, test, vi } from 'vitest';
import { modelServer } from '../../tests/support/model-server';
import { patientFetch } from './patient-fetch';

test('a wait longer than Node’s own lifts Node’s limits, and the request still arrives', async () => {
  const server = await modelServer();
  onTestFinished(server.close);
  const list = async (timeoutMs) =>
    (await patientFetch(fetch, timeoutMs)(`${server.endpoint}/models`)).json();
  const plain = await list(1000);
  const [agent] = [2, 1].flatMap(
    (version) => globalThis[Symbol.for(`undici.globalDispatcher.${version}`)] ?? [],
  );
  const dispatch = vi.spyOn(agent, 'dispatch');
  expect(await list(600_000)).toEqual(plain);
  expect(dispatch.mock.calls[0][0]).toMatchObject({ headersTimeout: 0, bodyTimeout: 0 });
});
