import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeShell } from '../core/hooks/agent/judge-shell';
import { judgeWrite } from '../core/hooks/agent/judge-write';
import { fromMarkdown } from '../shared/gherkin/from-markdown';
import { toMarkdown } from '../shared/gherkin/to-markdown';
import { shareWorkspace } from './support/clones';
import {
  FILE,
  gateWorkspace,
  HELD,
  ID_TAG,
  lockedWorkspace,
  picklesOf,
  SUITE,
  withoutIdLines,
} from './support/lock';
import { PRODUCT } from './support/sandbox';

const PAGE = 'features/ferry.feature.md';
const FERRY = `~@harbour~
# Feature: Ferry fares

Fares depend on the **length** of the vehicle.

<!-- Agreed in spring -->

## Background:
- Given these sailings
  | from  | at    |
  | ----- | ----- |
  | Oban  | 09:00 |

## Rule: Long vehicles pay more

See the [tariff](tariff.md).

~@smoke~
### Scenario Outline: A vehicle of <metres> metres

Measured with its trailer.

- When a vehicle of <metres> metres is booked
- Then the fare is <fare>

#### Examples: Cars
   | metres | fare |
   | ------ | ---- |
   | 4      | 30   |
   | 5      | 35   |

~@freight~
#### Examples: Lorries
   | metres | fare |
   | ------ | ---- |
   | 12     | 90   |

### Scenario: The ticket
- When a bicycle is booked
- Then the ticket reads
  ~~~~markdown
  # Ticket
  ~~~
  free
  ~~~
  ~~~~

## Notes

@kim asked for this.
`.replaceAll('~', '`');

/** What cucumber-js would run. */
const run = (markdown, language?) => picklesOf(markdown, ID_TAG, PAGE, language);

async function adopted(text = FERRY, file = PAGE) {
  const box = await gateWorkspace();
  await box.call('lock.saveSettings', { gate: HELD });
  box.write(file, text);
  const result = await box.call('lock.adopt', {});
  const check = async () =>
    (await box.call('checks.run', { files: [{ name: file, base64: box.bytes(file).toString('base64') }] }))
      .findings;
  return { ...box, result, check, id: result.stories[0]?.id, locked: box.read(file) };
}

describe('Markdown with Gherkin', () => {
  test('runs the same as plain Gherkin, in both directions', () => {
    expect(picklesOf(fromMarkdown(FERRY).text)).toEqual(run(FERRY));
    expect(run(toMarkdown(SUITE, 'en'))).toEqual(picklesOf(SUITE));
    expect(run(FERRY)).toHaveLength(4);
  });

  test.each([
    ['as it is', FERRY],
    ['with CRLF', FERRY.replaceAll('\n', '\r\n')],
    ['without a Feature heading', FERRY.replace('Feature: ', '')],
    ['after a blank line', FERRY.replace('`@harbour`', '')],
    ['with no last line break', FERRY.split('\n\n## Notes')[0]],
  ])('is locked %s by id tags alone, and checks clean', async (_how, text) => {
    const box = await adopted(text);
    expect(box.result.stories).toMatchObject([{ title: 'Ferry fares', scenarios: 2 }]);
    expect([withoutIdLines(box.locked), run(box.locked)]).toEqual([text, run(text)]);
    expect([await box.kinds(), await box.check()]).toEqual([[], []]);
  });

  test.each([
    ['a cell', '| 35   |', '| 36   |', 'changed'],
    ['a row', '   | 4      | 30   |\n', '', 'changed'],
    ['a row that the runner no longer sees', '   | 5      | 35   |', '| 5      | 35   |', 'changed'],
    ['a step that became prose', '- Then the fare', 'Then the fare', 'changed'],
    ['a doc string', '  free', '  paid', 'changed'],
    ['a tag hidden in prose', 'See the', '<!-- `@skip` --> See the', 'changed'],
    ['a tag that is now another', '`@smoke`', '`@smoke #off`', 'unparsable'],
    ['the description', '**length**', 'weight', 'changed'],
    ['a scenario', /`@scn-\w+`\n### Scenario: The[^]*````\n\n/, '', 'removed'],
  ])('has a change to %s refused by the hook, reported and restored', async (_what, from, to, kind) => {
    const box = await adopted();
    box.git('init', '-q');
    box.commit();
    const drifted = box.locked.replace(from, to);
    expect(judgeWrite(box.workspace.absolute(PAGE), () => drifted)?.reason).toMatch(/approved/);
    box.edit(PAGE, from, to);
    expect(await box.kinds()).toContain(kind);
    await box.call('lock.restore', {});
    expect([await box.kinds(), run(box.read(PAGE))]).toEqual([[], run(FERRY)]);
    expect(box.read(PAGE)).toMatch(
      /<!-- Agreed in spring -->[^]*Measured with its trailer\.[^]*## Notes\n\n@kim/,
    );
  });

  test.each([
    ['reworded', 'Measured without its trailer.\n\n'],
    ['dropped', ''],
  ])('is restored with a note that was %s left so', async (_how, note) => {
    const box = await adopted();
    box.edit(PAGE, 'Measured with its trailer.\n\n', note);
    const intact = box.read(PAGE);
    expect(await box.kinds()).toEqual([]);
    box.edit(PAGE, 'the fare is', 'the toll is');
    await box.call('lock.restore', {});
    expect(box.read(PAGE)).toBe(intact);
  });

  test('is written anew with its notes as prose, and its comments as comments', async () => {
    const box = await adopted(FERRY.replace('trailer.\n', 'trailer.\n<!-- Ask Kim -->\n'));
    box.remove(PAGE);
    await box.call('lock.restore', {});
    expect(box.read(PAGE)).toMatch(/^Measured with its trailer\.\n<!-- Ask Kim -->$/m);
    expect([await box.kinds(), run(box.read(PAGE))]).toEqual([[], run(FERRY)]);
  });

  test('is guarded from the shell, and can be read there', async () => {
    const { root } = await adopted();
    const writes = [
      `sed -i s/35/36/ ${PAGE}`,
      `echo x >> ${PAGE}`,
      'rm features/*.md',
      'rm -r features',
      `mv ${PAGE} a.md`,
    ];
    expect(writes.filter((line) => !judgeShell(line, root))).toEqual([]);
    expect(judgeShell(`cat ${PAGE} > features/copy.md`, root)).toBeUndefined();
  });

  test('is shared with its lock, and passes the gate in a teammate’s clone', async () => {
    const box = await gateWorkspace();
    box.write(PAGE, FERRY);
    const { clone } = shareWorkspace(box);
    const [{ id }] = (await box.call('lock.adopt', {})).stories;
    await box.amend(id, 'a bicycle is booked', 'a tandem is booked');
    await box.call('git.commit', { message: 'Lock the fares' });
    await box.call('git.share', {});
    const teammate = await clone();
    expect(teammate.read(PAGE)).toContain('- When a tandem is booked');
    expect(await teammate.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 2 });
  });

  test('takes an amendment from the file or the story, and keeps its look', async () => {
    const box = await adopted();
    box.edit(PAGE, '| 35   |', '| 36   |');
    await box.call('lock.amend', {});
    await box.call('lock.approve', { story: box.id, reason: 'Dearer' });
    await box.amend(box.id, 'a bicycle is booked', 'a tandem is booked');
    expect(box.read(PAGE)).toBe(box.locked.replace('| 35 ', '| 36 ').replace('bicycle', 'tandem'));
    await box.amend(box.id, '| 12 ', '| 9 | 70 |\n| 12 ');
    expect(box.read(PAGE)).toMatch(
      /Lorries\n +\| metres \| fare \|\n +\| -+ \| -+ \|\n +\| 9 +\| 70 +\|\n +\| 12 /,
    );
    expect([await box.kinds(), run(box.read(PAGE)).length]).toEqual([[], 5]);
  });

  test('in another language is locked, and written anew when it is gone', async () => {
    const text =
      '# Funktionalität: Fähre\n\n## Szenario: Rad\n* Wenn ich ein Rad buche\n* Dann zahle ich 3 Euro\n';
    const box = await adopted(text);
    box.remove(PAGE);
    expect(await box.kinds()).toEqual(['removed']);
    await box.call('lock.restore', {});
    expect([await box.kinds(), run(box.read(PAGE), 'de')]).toEqual([[], run(text, 'de')]);
  });

  test('is imported as one story with all of its examples', async () => {
    const box = await gateWorkspace();
    box.write('ferry.feature.md', FERRY);
    const { stories } = await box.json(['import', 'ferry.feature.md']);
    expect(stories).toMatchObject([{ title: 'Ferry fares' }]);
    expect(picklesOf(stories[0].draft)).toEqual(run(FERRY));
  });

  test('that is not locked fails no gate and no check, even a strict one', async () => {
    const box = await lockedWorkspace({ gate: { strict: true } });
    box.write(PAGE, '`@story-ferry`\n# Feature: Ferry\n## Scenario: Nothing\n');
    box.write('features/copy.feature.md', toMarkdown(box.read(FILE), 'en'));
    expect(await box.kinds()).toEqual([]);
    box.remove('features/copy.feature.md');
    expect(await box.amigos(['check', 'features'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('ferry.feature.md: Not checked'),
    });
  });

  test('cannot take a plain file’s place, since most runners would skip it', async () => {
    const box = await lockedWorkspace();
    box.write(`${FILE}.md`, toMarkdown(box.read(FILE), 'en'));
    box.remove(FILE);
    expect(new Set(await box.kinds())).toEqual(new Set(['moved']));
  });

  test('is held by the gate script, and waits for one that can read it', async () => {
    const box = await gateWorkspace();
    box.git('init', '-q');
    box.write(PAGE, FERRY);
    box.write(
      'specs/gate.cjs',
      readFileSync(path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs'), 'utf8'),
    );
    expect((await box.json(['lock'])).skipped).toMatchObject([
      { reason: expect.stringContaining('install-hooks') },
    ]);
    await box.json(['install-hooks']);
    await box.json(['lock']);
    const verify = () => spawnSync(process.execPath, ['specs/gate.cjs', 'verify'], { cwd: box.root }).status;
    expect(verify()).toBe(0);
    box.edit(PAGE, '| 35 ', '| 36 ');
    expect(verify()).toBe(1);
  });

  test('is not freed by deleting its lock', async () => {
    const box = await adopted();
    box.remove(`specs/locks/${box.id}`);
    expect(await box.kinds()).toContain('orphaned');
  });
});

const PLAIN = 'features/other.feature';

test.each([
  [
    'nl-BE',
    'nl',
    'Functionaliteit: Veer\n  Scenario: Fiets\n    Als ik een fiets boek\n    Dan betaal ik 3 euro\n',
  ],
  [
    'en-GB',
    'en',
    'Feature: Ferry\n  Scenario: Bicycle\n    When I book a bicycle\n    Then I pay 3 pounds\n',
  ],
])('the regional code %s is read as %s, and stays in the file', async (code, language, text) => {
  const box = await adopted(`# language: ${code}\n${text}`, PLAIN);
  expect([box.story(box.id).language, await box.check()]).toEqual([language, []]);
  box.edit(PLAIN, ' 3 ', ' 4 ');
  expect(await box.kinds()).toEqual(['changed']);
  await box.call('lock.restore', {});
  expect(box.read(PLAIN)).toBe(box.locked);
});

test('Karate is locked, and only what is wrong in it is found', async () => {
  const box = await adopted(
    `Feature: Ferry service

  @setup
  Scenario:
    * def ports = read('ports.json')

  Scenario Outline: Sailings from <port>
    * print port

    Examples:
      | karate.setup().ports |

  Scenario Outline: Book and cancel
    Given request <booking><metres>#(metres)</metres></booking>
    When method post
    Then status 201
    When method delete
    Then status 200

    Examples:
      | metres! |
      | 4       |

  Scenario Outline: Forgotten
    * match fare == <fare>
`,
    PLAIN,
  );
  expect((await box.check()).map(({ check }) => check)).toEqual(['no-examples']);
  expect([box.result.files, await box.kinds()]).toEqual([[PLAIN], []]);
});

describe('behave’s own syntax', () => {
  const feature = (steps) =>
    `Feature: Ferry\n  Scenario: Ticket\n${steps.map((step) => `    ${step}\n`).join('')}`;
  const QUOTES = "'".repeat(3);

  test('gets one message that names it, where it does not parse', async () => {
    const box = await adopted(
      feature(['When I book', 'then the ticket reads', QUOTES, 'and so on', QUOTES, 'AND I pay 3']),
      PLAIN,
    );
    const message = expect.stringMatching(
      /behave’s own syntax.*line 4 and 1 more.*in place of '{3} \(line 5\)/,
    );
    expect(box.result.failures).toMatchObject([{ message, place: { line: 4 } }]);
    expect(await box.check()).toMatchObject([{ message }]);
  });

  test('is locked where it does, with one finding', async () => {
    const box = await adopted(feature(['given a bicycle', 'when I book', 'then I pay 3 pounds']), PLAIN);
    expect(await box.check()).toMatchObject([{ message: expect.stringContaining('behave’s own syntax') }]);
    box.edit(PLAIN, ' 3 ', ' 4 ');
    expect(await box.kinds()).toEqual(['changed']);
  });
});
