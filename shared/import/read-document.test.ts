import { expect, test } from 'vitest';
import { readText } from './read-text';

const want = (thing) => `As a cook, I want ${thing}, so that dinner is good.`;
const [SALT, OIL] = [want('salt'), want('oil')];

/** Each story as its key and title, with the words in capitals that its draft holds; then those that are shared. */
function shapeOf(lines, file = 'kitchen.md') {
  const { entries } = readText(lines.join('\n\n'), file);
  const marks = (text) => text.match(/\b[A-Z]{3}\b(?!-)/g) ?? [];
  const shared = new Set(
    entries.flatMap(({ sources = [] }) => sources.flatMap(({ content }) => marks(content))),
  );
  return [
    ...entries.map(({ key, kind, title, draft }) =>
      [key, kind, title, ...marks(draft)].filter(Boolean).join(' '),
    ),
    ...(shared.size > 0 ? [`shared ${[...shared].join(' ')}`] : []),
  ];
}

const VOICE = 'As a guest, I want AAA, so that I come back.';

test.each([
  ['quoted in a list of personas', ['## Personas', `- Gus: "${VOICE}"`]],
  ['under a persona’s own heading', ['## User personas', '### Gus', VOICE]],
  ['as all that the personas say', ['## Personas', VOICE]],
  ['quoted under any heading', ['## What we heard', `> ${VOICE}`]],
  ['in curly quotes', ['## Interviews', `**Gus** – “${VOICE}”`]],
])('beside plain stories, a clause %s is shared', (_where, part) => {
  for (const stories of [
    ['## Story 1: Salt', SALT, '## Story 2: Oil', OIL],
    ['## User stories', `- ${SALT}\n- ${OIL}`],
    ['## User stories', `- ${SALT}`],
  ]) {
    const shape = shapeOf(['# Kitchen', ...part, ...stories]);
    expect(shape.filter((one) => one.includes('AAA'))).toEqual(['shared AAA']);
    expect(shape).toHaveLength(stories.join().includes('oil') ? 3 : 2);
  }
});

test('a story with a title of its own, or a quoted one in the list of stories, stays a story', () => {
  const lines = ['# Kitchen', '## User stories', `- "${SALT}"`, '## Success page', OIL];
  expect(shapeOf(lines)).toHaveLength(2);
  expect(shapeOf(lines)[1]).toBe('Success page');
});

test.each([
  [
    'parts beside each story are its own',
    [
      '## Story 1: Salt',
      SALT,
      '## Edge cases',
      'AAA',
      '## Story 2: Oil',
      OIL,
      '## Edge cases',
      'BBB',
      '## Risks',
      'CCC',
    ],
    ['Salt AAA', 'Oil BBB', 'shared CCC'],
  ],
  [
    'the last story’s criteria are its own',
    ['## Goals', 'CCC', '## Salt', SALT, '## Oil', OIL, '## Acceptance criteria', 'BBB'],
    ['Salt', 'Oil BBB', 'shared CCC'],
  ],
  [
    'stories that have only a label',
    [
      '## Goals',
      'CCC',
      '## User story',
      SALT,
      '## Acceptance criteria',
      'AAA',
      '## User story',
      OIL,
      '## Acceptance criteria',
      'BBB',
    ],
    ['AAA', 'BBB', 'shared CCC'],
  ],
  [
    'titles that sound like sections',
    ['## Goals', 'CCC', '## Success page', SALT, '### Acceptance criteria', 'AAA', '## Share stories', OIL],
    ['Success page AAA', 'Share stories', 'shared CCC'],
  ],
  [
    'a clause in the overview',
    [
      '# Kitchen',
      '## Overview',
      want('CCC'),
      '## Stories',
      '### Salt',
      `**User Story:** ${SALT}`,
      '### Oil',
      OIL,
    ],
    ['Salt', 'Oil', 'shared CCC'],
  ],
  [
    'an epic with a key, over stories without a clause',
    ['## EPIC-1: Spices', 'CCC', '### K-2 Salt', 'AAA', '### K-3 Bug: Wet pepper', 'BBB'],
    ['K-2 Salt AAA', 'K-3 bug Wet pepper BBB', 'shared CCC'],
  ],
  [
    'tickets that a story names',
    ['## Goals', 'CCC', '## Salt', SALT, '- K-7 Buy a mill', 'Acceptance criteria:', '- AAA', '## Oil', OIL],
    ['Salt AAA', 'Oil', 'shared CCC'],
  ],
  [
    'a story without a clause, but with criteria',
    ['## Features', '### Salt', SALT, '### Pepper', 'Acceptance criteria:', '- AAA', '## Timeline', 'CCC'],
    ['Salt', 'Pepper AAA', 'shared CCC'],
  ],
  [
    'cards',
    [
      '## Goals',
      'CCC',
      '## Stories',
      ...[SALT, OIL].map(
        (text, at) =>
          `| ID | K-${at + 1} |\n|---|---|\n| **User story** | ${text} |\n| Acceptance criteria | AAA |`,
      ),
    ],
    ['K-1 AAA', 'K-2 AAA', 'shared CCC'],
  ],
  [
    'one story whose requirements are clauses',
    ['# Salt', SALT, '## Requirements', `- ${want('AAA')}\n- ${want('BBB')}`],
    ['Salt AAA BBB'],
  ],
  [
    'spec-kit’s earlier template, with one primary story',
    [
      '# Feature Specification: Salt',
      '## User Scenarios & Testing',
      '### Primary User Story',
      SALT,
      '### Acceptance Scenarios',
      'AAA',
      '## Requirements',
      'BBB',
    ],
    ['Salt AAA BBB'],
  ],
  [
    'one numbered story of a feature',
    ['# Feature Specification: Spices', '### User Story 1 - Salt (P1)', SALT, '## Requirements', 'CCC'],
    ['Salt', 'shared CCC'],
  ],
  ['a PRD without stories', ['# Introduction', 'AAA', '# Goals', 'BBB', '# Pricing', 'CCC'], ['AAA BBB CCC']],
  [
    'a plan',
    ['# Tasks: Spices', '## Phase 1', '- [ ] AAA', '## Phase 2', '- [ ] BBB'],
    ['task Spices AAA BBB'],
  ],
])('%s', (_name, lines, shape) => {
  expect(shapeOf(lines)).toEqual(shape);
});

test('an OpenSpec change without a title goes by its folder', () => {
  const lines = ['## ADDED Requirements', '### Requirement: Grind', 'The mill shall grind.'];
  expect(shapeOf(lines, 'openspec/specs/salt-mill/spec.md')).toEqual(['Salt mill']);
});

test.each([
  [
    'a table',
    `| ID | User story | Type | Limits | Owner |\n|-|-|-|-|-|\n| K-1 | ${SALT} | Task | 5 g | |\n| K-2 | ${OIL} | | | |`,
  ],
  ['a card', `| ID | K-1 |\n|-|-|\n| User story | ${SALT} |\n| **Limits** | 5 g |\n| Owner | |`],
])('a note names what %s of stories holds and no draft does', (_name, table) => {
  const whole = `| ID | K-3 |\n|-|-|\n| User story | ${want('rice')} |`;
  expect(readText(`# Kitchen\n\n## User stories\n\n${table}\n\n${whole}`, 'kitchen.md').notes).toEqual([
    { line: 5, message: 'What this table has under “Limits” is left out.' },
  ]);
});

test('a row of single dashes under a table’s headings is no story', () => {
  const table = `| ID | User story |\n|-|:-:|\n| K-1 | ${SALT} |\n| K-2 | ${OIL} |`;
  expect(shapeOf(['# Kitchen', '## User stories', table])).toEqual(['K-1', 'K-2']);
});
