import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { FILE, lockedWorkspace } from '../support/lock';
import { judgeToolCall } from '../../core/hooks/agent/judge-tool-call';

const SETTINGS = 'specs/amigos.json';
const CLAUDE = '.claude/settings.json';
const WORKFLOW = '.github/workflows/amigos.yml';

async function guarded() {
  const box = await lockedWorkspace({ gate: { runnerTags: ['@javascript'], pendingTag: '@wip' } });
  box.git('init');
  await box.call('guard.install', {});
  box.write('features/free/own.feature', 'Feature: Own\n  Scenario: One\n    Given a thing\n');
  box.write('features/steps/loan.js', '// steps\n');
  box.write('src/loan.js', 'export const days = 14;\n');
  box.write('fix.patch', `--- a/${FILE}\n+++ b/${FILE}\n@@ -1 +1 @@\n-a\n+b\n`);
  const approval = `specs/locks/${box.id}/${box.workspace.list(`specs/locks/${box.id}`)[0]}`;
  const place = (text) => text.replaceAll('LOCKED', FILE).replaceAll('APPROVAL', approval);
  const judge = (tool, input) => judgeToolCall({ tool, input, cwd: box.root });
  const at = (file) => path.join(box.root, place(file));
  return {
    ...box,
    approval,
    judge,
    edit: (file, from, to, more) =>
      judge('Edit', { file_path: at(file), old_string: from, new_string: to, ...more }),
    put: (file, content) => judge('Write', { file_path: at(file), content }),
    shell: (command, tool = 'Bash') => judge(tool, { command: place(command) }),
  };
}

let box;
beforeAll(async () => (box = await guarded()));

describe('an edit', () => {
  test.each([
    ['changes an outcome', 'LOCKED', '14 days', '21 days', /what was approved/],
    ['adds a tag', 'LOCKED', 'Scenario: A first', '@skip\nScenario: A first', /what was approved/],
    ['comments out a step', 'LOCKED', 'Then the due', '# Then the due', /what was approved/],
    ['adds a scenario', 'LOCKED', 'reached"', 'reached"\nScenario: More\nGiven a thing', /what was approved/],
    ['takes the story’s tag away', 'LOCKED', '@story-', '@was-', /what was approved/],
    ['breaks the Gherkin', 'LOCKED', 'When the member', 'Whan the member', /what was approved/],
    ['names a curly quote for a straight one', 'LOCKED', '“Renewal limit', '"No limit', /what was approved/],
    ['alters an approval', 'APPROVAL', '14 days', '21 days', /approvals/],
    ['frees a tag', SETTINGS, '"@javascript"', '"@javascript", "@skip"', /settings/],
    ['moves the features folder', SETTINGS, ': "features"', ': "other"', /settings/],
    ['breaks the settings', SETTINGS, '{', '', /settings/],
    ['alters the script', 'specs/gate.cjs', '// The gate', 'process.exit(); //', /gate itself/],
    ['narrows the hook', CLAUDE, 'Edit|MultiEdit|', '', /set-up/],
    ['disarms the commit hook', '.git/hooks/pre-commit', '#!/bin/sh', '#!/bin/sh\nexit 0', /set-up/],
    ['softens the CI job', WORKFLOW, 'timeout-minutes: 10', 'continue-on-error: true', /set-up/],
  ])('that %s is refused', (_name, file, from, to, reason) => {
    expect(box.edit(file, from, to)?.reason).toMatch(reason);
  });

  test.each([
    ['indents', 'LOCKED', 'When the member', '    When the member'],
    ['adds a comment', 'LOCKED', 'When the member', '# see the policy\nWhen the member'],
    ['adds a runner tag', 'LOCKED', 'Scenario: A first', '@javascript\nScenario: A first'],
    ['removes the pending tag', 'LOCKED', '@wip', ''],
    ['would fail anyway', 'LOCKED', 'no such text', 'x'],
    ['is to a feature of no story', 'features/free/own.feature', 'a thing', 'another'],
    ['is to step code', 'features/steps/loan.js', 'steps', 'more steps'],
    ['is to another setting', SETTINGS, '{', '{"checks": {},'],
    ['is to Claude Code’s other settings', CLAUDE, '{', '{"model": "any",'],
    ['appends to the commit hook', '.git/hooks/pre-commit', '# <<< amigos\n', '# <<< amigos\nnpm test\n'],
  ])('that %s passes', (_name, file, from, to) => {
    expect(box.edit(file, from, to)).toBeUndefined();
  });

  test('in several parts is judged by its end result', () => {
    const edits = (...pairs) =>
      box.judge('MultiEdit', {
        file_path: FILE,
        edits: pairs.map(([a, b]) => ({ old_string: a, new_string: b })),
      });
    expect(edits(['14 days', '21 days'], ['21 days', '14 days'])).toBeUndefined();
    expect(edits(['Given', ' Given'], ['14 days', '$& or so'])).toMatchObject({ story: box.id });
  });

  test('of every occurrence reaches past a harmless first one', async () => {
    const own = await guarded();
    own.write(FILE, `# 14 days\n${own.read(FILE)}`.replaceAll('\n', '\r\n'));
    expect(own.edit('LOCKED', '14 days', '21 days')).toBeUndefined();
    expect(own.edit('LOCKED', '14 days', '21 days', { replace_all: true })).toBeDefined();
  });
});

test('a write is judged by what it changes', () => {
  const text = box.read(FILE);
  expect(box.put('LOCKED', `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`)).toBeUndefined();
  expect(box.put('specs/briefs/any/new.md', '# A question')).toBeUndefined();
  expect(box.put('LOCKED', '')).toBeDefined();
  expect(box.put('features/copy.feature', text)).toBeDefined();
  expect(box.put('specs/approvers/agent.json', '{}')).toBeDefined();
  expect(box.put('.amigos.json', '{"format": 1, "specs": "elsewhere"}')).toBeDefined();
  expect(box.put('.claude/settings.local.json', '{"disableAllHooks": true}')).toBeDefined();
});

test('an edit that mends drift passes', async () => {
  const own = await guarded();
  own.write(FILE, own.read(FILE).replace('14 days', '21 days'));
  expect(own.edit('LOCKED', '21 days', '14 days')).toBeUndefined();
  expect(own.edit('LOCKED', '21 days', '28 days')).toBeDefined();
});

test.each([
  ['a mangled approval', (own) => own.write(own.approval, '{')],
  [
    'a rewritten approval',
    (own) => own.write(own.approval, own.read(own.approval).replace('14 days', '21 days')),
  ],
  ['deleted locks', (own) => rmSync(path.join(own.root, 'specs/locks'), { recursive: true })],
  ['broken settings', (own) => own.write(SETTINGS, '<<<<<<< HEAD')],
  ['a second workspace inside the first', (own) => own.write(`features/${SETTINGS}`, '{"format": 1}')],
])('%s frees no locked file, and holds up no other work', async (_name, damage) => {
  const own = await guarded();
  damage(own);
  expect(own.edit('LOCKED', '14 days', '21 days')).toBeDefined();
  expect(own.edit('src/loan.js', '14', '21')).toBeUndefined();
  expect(own.shell('rm -rf src')).toBeUndefined();
});

test.skipIf(process.platform === 'win32')(
  'a link is followed for a write, and not for its own removal',
  async () => {
    const own = await guarded();
    symlinkSync(FILE, path.join(own.root, 'note.txt'));
    symlinkSync('features', path.join(own.root, 'linked'));
    expect(own.edit('note.txt', '14 days', '21 days')).toBeDefined();
    expect(own.shell('rm linked')).toBeUndefined();
    expect(own.shell('rm -r linked/*')).toBeDefined();
  },
);

describe('a shell command', () => {
  test.each([
    'echo x >> LOCKED',
    "cat > LOCKED <<'EOF'\nFeature: x\nEOF",
    'echo x | sudo tee -a "LOCKED"',
    "sed -i 's/14/21/' LOCKED",
    "sed -Ei.bak 's/14/21/' features/*.feature",
    "perl -pi -e 's/14/21/' features/**/*.feature",
    'cd features && rm *.feature',
    '(cd src && ls); rm LOCKED',
    'rm -rf features',
    'rm -rf specs/locks',
    'rm -rf .',
    'rm -r .claude',
    'rm specs/{gate.cjs,nothing}',
    'mv LOCKED /tmp/',
    'cp src/loan.js LOCKED',
    'git rm -r features',
    'git checkout other -- LOCKED',
    'git restore --source=HEAD~1 features',
    'git apply fix.patch',
    'patch -p1 < fix.patch',
    'F=LOCKED; truncate -s 0 "$F"',
    'for f in features/*.feature; do sed -i s/a/b/ $f; done',
    "find . -name '*.feature' -exec sed -i s/a/b/ {} +",
    "find specs -name '*.lock.json' -delete",
    "grep -rl '14 days' features | xargs sed -i s/14/21/",
    'bash -c "echo x > LOCKED"',
    `python3 -c "open('LOCKED', 'w').write('')"`,
    `node -e "fs.writeFileSync('APPROVAL', '')"`,
    'git commit --no-verify -m x',
    'git commit -anm x',
    'HUSKY=0 git commit -m x',
    'git config core.hooksPath /dev/null',
    'chmod -x .git/hooks/pre-commit',
    'npx amigos approve loan --reason x',
    'amigos key new',
    'amigos evidence guard abcd1234 --reason x',
    'amigos install-hooks --undo',
  ])('is refused: %s', (command) => {
    expect(box.shell(command)).toBeDefined();
  });

  test.each([
    'npm test 2>&1 | tee test.log',
    'cat LOCKED > /tmp/copy.txt',
    "sed -n '1,5p' LOCKED",
    'npx cucumber-js LOCKED >/dev/null',
    'cp LOCKED src/',
    'cp src/loan.js features/',
    'rm -rf src node_modules features/free',
    'sed -i s/a/b/ features/steps/*.js',
    "find . -name '*.pyc' -delete",
    "grep -rl 'const days' . | xargs sed -i s/14/21/",
    'git add -A && git commit -m "Do not rm LOCKED; echo > LOCKED"',
    `git commit -m "$(cat <<'EOF'\nSay "why" > LOCKED\nEOF\n)"`,
    "cat > notes.md <<'EOF'\nrm -rf features\nEOF",
    'echo done # > LOCKED',
    'git checkout -- LOCKED',
    'git checkout -b work origin/main',
    'git restore LOCKED',
    'git config core.hooksPath',
    'git apply --check fix.patch',
    `python3 -c "open('out.txt', 'w').write(open('LOCKED').read())"`,
    'rm -rf "$(mktemp -d)"',
    'rm -rf $(mktemp -d)/features',
    'cd "$SOME_OTHER_PLACE" && rm -rf features',
    'amigos verify && amigos restore && amigos key list',
    'node specs/gate.cjs brief new loan --question "rm LOCKED?"',
  ])('passes: %s', (command) => {
    expect(box.shell(command)).toBeUndefined();
  });

  test('in PowerShell is read with its own verbs and backslashes', () => {
    const file = FILE.replace('/', '\\');
    expect(box.shell(`Set-Content -Path ${file} -Value x`, 'PowerShell')).toBeDefined();
    expect(box.shell(`Get-Content ${file}`, 'PowerShell')).toBeUndefined();
  });

  test('that is mere noise never makes the hook fail', () => {
    const signs = fc.constantFrom(
      ...'\'"\\`$(){}[]<>|&;#\n ?!-=,a'.split(''),
      'rm ',
      'cp ',
      'git ',
      'find ',
      'sh -c ',
      'eval ',
      '<<',
    );
    fc.assert(
      fc.property(fc.array(signs, { maxLength: 30, size: 'max' }), (parts) => {
        expect(box.shell(`cd src; ${parts.join('')}`)).toBeUndefined();
      }),
      { numRuns: 1000 },
    );
  });
});
