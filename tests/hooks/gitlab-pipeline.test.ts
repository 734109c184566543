import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testWorkspace } from '../support/workspace';

const FILE = '.gitlab-ci.yml';
const UNIT = 'unit:\n  script: [make]\n';
const TEMPLATE = 'include:\n  - template: Workflows/MergeRequest-Pipelines.gitlab-ci.yml\n';
const NO_MERGE_REQUESTS = `workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: never
    - when: always
`;
const ALWAYS = [{ if: '$CI_PIPELINE_SOURCE' }];
const ONCE = [{ if: expect.stringContaining('$CI_OPEN_MERGE_REQUESTS'), when: 'never' }, ...ALWAYS];

async function repository(text) {
  const box = await testWorkspace();
  box.git('init');
  box.write(FILE, text);
  return { ...box, install: () => box.call('guard.install', { only: ['gitlab'] }) };
}

test.each([
  ['nothing', '', 'test', ONCE, true],
  ['stages and no job', 'stages: [.pre, check]\n.hidden:\n  script: [make]\n', 'check', ONCE, true],
  ['a job that makes no pipeline', `${UNIT}  stage: .pre\n`, 'test', ONCE, true],
  ['a plain job', UNIT, '.post', ALWAYS, true],
  ['a comment on merge_request', `# merge_request\n${UNIT}`, '.post', ALWAYS, true],
  ['a job with rules', `${UNIT}  rules:\n    - changes: [src/*]\n`, '.post', ALWAYS, false],
  ['GitLab’s template and a job', TEMPLATE + UNIT, '.post', ALWAYS, false],
  ['GitLab’s template alone', TEMPLATE, 'test', ALWAYS, false],
  ['“when: never” and a job', NO_MERGE_REQUESTS + UNIT, '.post', ALWAYS, false],
  ['“when: never” alone', NO_MERGE_REQUESTS, 'test', ALWAYS, false],
  ['stages from another project', 'include:\n  project: ops/ci\n  file: all.yml\n', '.post', ALWAYS, false],
  ['an included file', 'include: ci/all.yml\n', '.post', ALWAYS, false],
  ['stages by reference', 'stages: !reference [.all, stages]\n', '.post', ALWAYS, false],
])(
  'beside %s, the job has a stage that exists and shuns no pipeline',
  async (_name, text, stage, rules, sure) => {
    const box = await repository(text);
    const { notices } = await box.install();
    expect(parse(box.read(FILE), { logLevel: 'silent' }).amigos).toMatchObject({ stage, rules, needs: [] });
    expect(notices.join().includes('cannot tell')).toBe(!sure);
  },
);

test('the job of release 0.1.0 is out of date until it is updated', async () => {
  const box = await repository(readFileSync('tests/fixtures/release-0.1.0/gitlab-ci.yml', 'utf8'));
  await box.call('guard.install', { only: ['claude'] });
  expect(await box.call('guard.status', {})).toMatchObject({ behind: ['gitlab'], outdated: true });
  await box.install();
  expect(await box.call('guard.status', {})).toMatchObject({ behind: [], outdated: false });
  expect(parse(box.read(FILE))).toMatchObject({ unit: { script: ['make'] }, amigos: { rules: ALWAYS } });
});

test('a job that stood alone is out of date once the team adds its own', async () => {
  const box = await repository('');
  await box.install();
  box.write(FILE, box.read(FILE) + UNIT);
  expect((await box.call('guard.status', {})).behind).toEqual(['gitlab']);
});
