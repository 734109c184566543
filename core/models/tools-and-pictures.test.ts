import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { askStandIn, GOOD, QUESTION } from '../../tests/support/ask-stand-in';
import { TOOL_BUDGET } from './tool-calls';

const picture = { file: 'specs/attachments/till.png', mediaType: 'image/png', base64: 'iVBORw0KGgo=' };
const read = (file) => ({ name: 'read', input: { file } });

function withTool(answer = (file) => `The text of ${file}`) {
  const files = [];
  const run = async ({ file }) => (files.push(file), answer(file));
  const tool = { name: 'read', description: 'Reads a file.', input: z.object({ file: z.string() }), run };
  return { files, question: { ...QUESTION, tools: [tool] } };
}

describe.each(['anthropic', 'openai-compatible'])('%s', (provider) => {
  test('runs the tools that the model calls, and shows their results among what was sent', async () => {
    const { server, ask, sent } = await askStandIn(provider, { service: 'gemini' });
    const { files, question } = withTool();
    server.script({ calls: [read('a.ts'), read('b.ts')] }, { calls: [read('c.ts')] }, GOOD);
    expect(await ask(question)).toEqual({
      value: GOOD.json,
      tokens: { input: 300, cached: 90, output: 60 },
      notes: [],
    });
    expect(files).toEqual(['a.ts', 'b.ts', 'c.ts']);
    expect(sent.map(({ body }) => body)).toEqual(server.requests.map(({ body }) => body));
    expect(sent[2].parts.slice(-3)).toEqual(
      files.map((file) => ({ title: `Looked up: read {"file":"${file}"}`, text: `The text of ${file}` })),
    );
  });

  test('tells the model of a wrong tool, a wrong input and a refusal', async () => {
    const { server, ask } = await askStandIn(provider);
    const { files, question } = withTool(() => {
      throw new Failure('not-found', 'That file is not tracked.');
    });
    server.script({ calls: [{ name: 'write', input: {} }, read(7), read('.env')] }, GOOD);
    await ask(question);
    expect(files).toEqual(['.env']);
    expect(server.requests[1].text).toMatch(/no such tool[^]*file: Invalid input[^]*not tracked/);
  });

  test.each([
    ['rounds', 1, 'x', TOOL_BUDGET.rounds],
    ['calls', 8, 'x', TOOL_BUDGET.calls],
    ['characters', 2, 'x'.repeat(TOOL_BUDGET.characters / 3), 3],
  ])('a model that keeps looking is stopped by its %s, and answers', async (_limit, each, text, runs) => {
    const respond = ({ body }) =>
      body.tools && body.tool_choice?.type !== 'none' ? { calls: Array(each).fill(read('a.ts')) } : GOOD;
    const { ask } = await askStandIn(provider, { respond });
    const { files, question } = withTool(() => text);
    expect(await ask(question)).toMatchObject({
      value: GOOD.json,
      notes: [expect.stringMatching(/all its look-ups/)],
    });
    expect(files).toHaveLength(runs);
  });

  test('a passing fault or a bad answer halfway neither repeats the look-ups nor edits earlier turns', async () => {
    const { server, ask } = await askStandIn(provider);
    const { files, question } = withTool();
    server.script({ calls: [read('a.ts')] }, { status: 529 }, { text: 'It is green.' }, GOOD);
    expect((await ask(question)).value).toEqual(GOOD.json);
    expect(files).toEqual(['a.ts']);
    expect(server.requests[3].text).toMatch(/The text of a.ts\n.*not valid JSON/);
  });

  test('what was looked up is left out, with a note, when it no longer fits', async () => {
    const { server, ask } = await askStandIn(provider);
    server.script({ calls: [read('a.ts')] }, { status: 400, message: 'prompt is too long' }, GOOD);
    expect((await ask(withTool().question)).notes).toEqual([expect.stringMatching(/without the code/)]);
    expect(server.requests[2].text).not.toContain('The text of');
  });

  test('sends a picture, and names it among what was sent', async () => {
    const { server, ask, sent } = await askStandIn(provider);
    expect((await ask({ ...QUESTION, pictures: [picture] })).notes).toEqual([]);
    expect(JSON.stringify(sent[0].body).replace(`[the bytes of ${picture.file}]`, picture.base64)).toBe(
      JSON.stringify(server.requests[0].body),
    );
    expect(JSON.stringify(server.requests[0].body)).toContain(picture.base64);
    expect(sent[0].parts).toContainEqual({ title: 'Pictures', text: `${picture.file} (image/png, 1 kB)` });
  });
});

test('a model with neither eyes nor tools answers without them, and the owner is told', async () => {
  const { server, ask } = await askStandIn('openai-compatible', { service: 'plain' });
  const { notes } = await ask({ ...withTool().question, pictures: [picture] });
  expect(notes).toEqual([
    expect.stringMatching(/could not see specs\/attachments\/till.png.*does not support image input/),
    expect.stringMatching(/read no code.*does not support tools/),
  ]);
  expect(server.requests.at(-1).text).toContain('could not be shown the pictures');
});
