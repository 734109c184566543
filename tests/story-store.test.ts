import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from './support/sandbox';
import { readyStory, testWorkspace } from './support/workspace';

const FILE = 'specs/stories/loan.yaml';
const retitle = (title, story = 'loan') => ({ story, edits: [{ type: 'details', title }] });

async function withStory() {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', tags: ['LIB-7'], ...readyStory() });
  return box;
}

describe('a story file that cannot be read', () => {
  test.each([
    [
      'merge markers',
      (text) => text.replace(/^title.*\n/m, '<<<<<<< HEAD\n$&=======\ntitle: Other\n>>>>>>> theirs\n'),
      3,
      /merge/i,
    ],
    ['a newer format', (text) => text.replace('format: 2', 'format: 3'), 1, /format 3.*Update Three Amigos/],
    ['broken YAML', (text) => text.replace(/^title.*/m, 'title: a: b'), 3, /not valid YAML/],
    ['a value of the wrong kind', (text) => text.replace(/^title.*/m, 'title: [1]'), 3, /title/],
    [
      'another id than its name',
      (text) => text.replace('id: loan', 'id: lone'),
      2,
      /must be named lone\.yaml/,
    ],
    ['nothing', () => '', 1, /empty/i],
  ])(
    'with %s is named with its line, stays as it is, and keeps no other shut',
    async (_name, spoil, line, message) => {
      const box = await withStory();
      await box.addStory({ id: 'other' });
      const spoilt = spoil(box.read(FILE));
      box.write(FILE, spoilt);

      const { stories, unreadable } = await box.call('story.list', {});
      expect(stories.map(({ id }) => id)).toEqual(['other']);
      expect(unreadable).toMatchObject([
        { place: { file: FILE, line }, message: expect.stringMatching(message) },
      ]);
      await expect(box.call('story.edit', retitle('New'))).rejects.toThrow(message);
      expect(box.read(FILE)).toBe(spoilt);
    },
  );
});

test.each(['loan', 'loa', '@story-loan', 'renew a LOAN', 'lib-7'])(
  'a story is found by “%s”',
  async (story) => {
    const box = await withStory();
    expect((await box.call('story.get', { story })).story.id).toBe('loan');
  },
);

test('a story that was saved with lone carriage returns opens whole', async () => {
  const box = await withStory();
  const { story } = await box.call('story.get', { story: 'loan' });
  box.write(FILE, box.read(FILE).replaceAll('\n', '\r'));
  expect((await box.call('story.get', { story: 'loan' })).story).toEqual(story);
});

test('a name that fits two stories lists both', async () => {
  const box = await withStory();
  await box.addStory({ id: 'twin', title: 'RENEW A LOAN' });
  await expect(box.call('story.get', { story: 'Renew a loan' })).rejects.toThrow(
    /several stories: loan, twin/,
  );
});

test('an edit that changes nothing keeps every byte, comments too', async () => {
  const box = await withStory();
  const text = `# a note\r\n${box.read(FILE).replaceAll('\n', '\r\n')}`;
  box.write(FILE, text);
  await box.call('story.edit', retitle('Renew a loan'));
  expect(box.read(FILE)).toBe(text);
});

describe('undo', () => {
  test('goes back and forth, byte for byte', async () => {
    const box = await withStory();
    const before = box.read(FILE);
    await box.call('story.edit', retitle('New'));
    const after = box.read(FILE);
    await box.call('story.undo', {});
    expect(box.read(FILE)).toBe(before);
    expect(await box.call('story.undo', {})).toEqual({ story: null });
    await box.call('story.redo', {});
    expect(box.read(FILE)).toBe(after);
  });

  test('never takes back what somebody else changed', async () => {
    const box = await withStory();
    await box.call('story.edit', retitle('New'));
    const theirs = box.read(FILE).replace('title: New', 'title: Theirs');
    box.write(FILE, theirs);
    await expect(box.call('story.undo', {})).rejects.toThrow(/changed elsewhere/);
    expect(box.read(FILE)).toBe(theirs);
  });
});

describe('the workspace', () => {
  test.each(['../x', '.git/hooks/pre-commit', 'link/x'])('refuses to write %s', async (file) => {
    const box = await testWorkspace();
    const outside = temporaryFolder();
    symlinkSync(outside, path.join(box.root, 'link'), 'junction');
    await expect(box.workspace.write([{ file, content: 'x' }])).rejects.toThrow(/outside the workspace/);
    expect(readdirSync(outside)).toEqual([]);
  });

  test('writes none of several files when one changed meanwhile', async () => {
    const box = await testWorkspace();
    box.write('b', 'theirs');
    const changes = ['a', 'b'].map((file) => ({ file, content: 'mine', expected: null }));
    await expect(box.workspace.write(changes)).rejects.toMatchObject({ place: { file: 'b' } });
    expect(readdirSync(box.root).sort()).toEqual(['b', 'specs']);
  });

  test('can keep its folders elsewhere, and is found from below', async () => {
    const box = await testWorkspace();
    mkdirSync(path.join(box.root, 'app/src'), { recursive: true });
    await box.json(['init', '--specs', 'docs/specs', '--features', 'test/bdd'], { cwd: 'app' });
    box.write('app/src/story.txt', readyStory().draft);
    const { stories } = await box.json(['import', 'story.txt'], { cwd: 'app/src' });
    expect(box.read(`app/docs/specs/stories/${stories[0].id}.yaml`)).toContain('library member');
  });

  test('of a newer format is refused, with file and line', async () => {
    const box = await testWorkspace();
    box.write('specs/amigos.json', '{\n  "format": 2\n}\n');
    expect(await box.amigos(['status'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/specs\/amigos\.json:2: .*format 2.*Update Three Amigos/),
    });
  });
});
