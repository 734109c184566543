import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { modelServer } from '../support/model-server';
import { sandbox } from '../support/sandbox';
import { loans, OPTIONS, QUESTION } from './loans';

const REFUSED = 'A book that another member has reserved cannot be renewed.';
const RENEWED = 'A reserved book is renewed for 3 days, then the member returns it.';
const POLICY = `# Lending\n\nOpening hours are on the door.\n\n## Renewals\n\nLoans last 14 days.\n${REFUSED.replace('has ', 'has\n')}\n`;

let model;
let findings = [];
beforeAll(async () => {
  model = await modelServer(({ text }) => {
    const numberOf = (file) => Number(new RegExp(`Passage (\\d+), from ${file}`).exec(text)?.[1]);
    const found = findings.map(([file, quote, option]) => ({ passage: numberOf(file), quote, option }));
    return { json: { findings: found, proposal: { option: 1, why: 'Reservations are promises.' } } };
  });
});
afterAll(() => model.close());

async function withSources(authorities, found = [], env = model.env) {
  findings = found;
  const box = await loans({ host: { env } });
  box.write('docs/policy.md', POLICY);
  box.write('docs/faq.txt', RENEWED);
  await box.call('briefs.saveSettings', { authorities });
  return box;
}
const BY_POLICY = ['docs/policy.md', REFUSED, 1];
const BY_FAQ = ['docs/faq.txt', RENEWED, 2];

describe('triage', () => {
  it('resolves with a quotation that code found, having shown the reviewer nothing of the story', async () => {
    const box = await withSources(['docs/policy.md'], [BY_POLICY]);
    const { triage } = await box.raise();
    expect(triage).toMatchObject({
      result: 'resolved',
      citations: [{ file: 'docs/policy.md', line: 8, quote: REFUSED }],
    });
    const { text } = model.requests.at(-1);
    expect(text).toContain(QUESTION);
    expect(text).not.toMatch(/late fee|Opening hours/);
    expect(await box.inbox()).toMatchObject([{ status: 'resolved', waitsFor: null }]);
    expect((await box.view()).story.questions[0].resolution).toMatchObject({
      text: OPTIONS[0].text,
      source: { kind: 'cited', file: 'docs/policy.md', line: 8 },
    });
  });

  it.each([
    [
      'the higher of two sources decides',
      ['docs/faq.txt', 'docs/policy.md'],
      [BY_POLICY, BY_FAQ],
      'resolved',
      /faq.txt:1 decides/,
    ],
    [
      'two of equal rank disagree',
      [['docs/faq.txt', 'docs/policy.md']],
      [BY_POLICY, BY_FAQ],
      'owner-required',
      /equal rank disagree/,
    ],
    ['no source decides', ['docs'], [], 'owner-required', /No source decides/],
    [
      'the quotation is invented',
      ['docs'],
      [['docs/policy.md', 'A reserved book is never renewed.', 1]],
      'owner-required',
      /not in the source/,
    ],
    [
      'the quotation cuts a number short',
      ['docs'],
      [['docs/policy.md', 'Loans last 1', 1]],
      'owner-required',
      /not in the source/,
    ],
    [
      'a higher source is missing',
      ['gone.md', 'docs/*.md'],
      [BY_POLICY],
      'unverified',
      /gone.md: No readable file/,
    ],
    ['only a lower source is missing', ['docs/*.md', 'gone.md'], [BY_POLICY], 'resolved', /policy.md:8/],
  ])('when %s', async (_case, authorities, found, result, reason) => {
    const box = await withSources(authorities, found);
    const raised = await box.raise();
    expect(raised.triage).toMatchObject({ result, reason: expect.stringMatching(reason) });
    expect((await box.inbox())[0].status).toBe(result === 'resolved' ? 'resolved' : 'open');
    if (result !== 'resolved') expect(box.read(raised.file)).toMatch(/Proposed by .* Option 1: .*promises/);
  });

  it('with no model shows the best passages and decides nothing', async () => {
    const box = await withSources(['docs/policy.md', 'api.yaml'], [], {});
    box.write(
      'api.yaml',
      'paths:\n  /renewals:\n\n    conflict: the book is reserved\n\n  /hours:\n    get: opening times\n',
    );
    const { triage, file } = await box.raise();
    expect(triage).toMatchObject({ result: 'not-judged', answer: null });
    expect(triage.passages.map(({ file, line, heading }) => [file, line, heading])).toEqual([
      ['docs/policy.md', 7, 'Renewals'],
      ['api.yaml', 4, 'paths › /renewals'],
    ]);
    expect(box.read(file)).toContain('Possibly relevant, docs/policy.md:7, as it read when this was asked');
    expect(await box.inbox()).toMatchObject([{ status: 'open' }]);
  });

  it('still raises the brief when the model fails, and can be run again', async () => {
    const box = await withSources(['docs'], [BY_POLICY]);
    model.script({ status: 401, type: 'authentication_error' });
    const { id, triage } = await box.raise();
    expect(triage.result).toBe('unverified');
    expect((await box.call('briefs.triage', { brief: id })).triage.result).toBe('resolved');
    expect(await box.inbox()).toMatchObject([{ status: 'resolved' }]);
  });

  it('flags a decision whose passage changes, not one whose passage moves', async () => {
    const box = await withSources(['docs/policy.md'], [BY_POLICY]);
    const brief = await box.raise();
    box.write('docs/policy.md', `Welcome.\n\n${POLICY.replace('has\n', 'has ')}`.replaceAll('\n', '\r\n'));
    expect(await box.inbox()).toMatchObject([{ sourceChanged: false }]);
    box.write('docs/policy.md', `${POLICY}Staff are exempt.\n`);
    expect(await box.inbox()).toMatchObject([{ sourceChanged: true, waitsFor: 'owner' }]);
    expect((await box.view()).blockers).toMatchObject([
      { kind: 'stale', message: expect.stringContaining('docs/policy.md has changed') },
    ]);
    expect((await box.answer(brief, { option: 1 })).view).toMatchObject({
      status: 'answered',
      sourceChanged: false,
    });
  });

  it('lets the owner overrule, and then follows that decision', async () => {
    const box = await withSources(['docs/policy.md'], [BY_POLICY]);
    expect((await box.answer(await box.raise(), { option: 2 })).view.status).toBe('answered');
    const lines = box.read('specs/stories/loan.yaml').split('\n');
    findings = [BY_POLICY, ['specs/stories/loan.yaml', OPTIONS[1].text, 2]];
    const { triage } = await box.raise({
      question: 'Is a book renewed when it is reserved?',
      options: OPTIONS,
    });
    expect(triage).toMatchObject({ result: 'resolved', answer: { option: 2 } });
    expect(lines[triage.citations[0].line - 1]).toContain(OPTIONS[1].text);
  });

  it('reads nothing from outside the repository, through a path, a link or an ignored file', async () => {
    const outside = sandbox();
    outside.write('secret.md', `${REFUSED} SECRET`);
    const box = await withSources([]);
    await expect(box.call('briefs.saveSettings', { authorities: ['../*.md'] })).rejects.toThrow('outside');
    symlinkSync(path.join(outside.root, 'secret.md'), path.join(box.root, 'docs/link.md'));
    symlinkSync(outside.root, path.join(box.root, 'linked'));
    box.git('init');
    box.write('.gitignore', 'local.md\n');
    box.write('local.md', `${REFUSED} SECRET`);
    const authorities = ['docs', 'linked/*.md', path.join(outside.root, 'secret.md'), 'local.md'];
    box.write('specs/amigos.json', JSON.stringify({ format: 1, briefs: { authorities } }));

    const { triage, file } = await box.raise();
    expect(triage.result).toBe('unverified');
    expect(triage.unreadable.map(({ code }) => code)).toEqual([
      ...Array(3).fill('outside-workspace'),
      'cannot-read',
    ]);
    expect(model.requests.at(-1).text + box.read(file)).not.toContain('SECRET');
  });
});

it('a model drafts what the asker left out, and keeps their words', async () => {
  const box = await withSources([]);
  const options = [
    { text: 'Refuse', consequence: 'It comes back.' },
    { text: 'Renew', consequence: 'Somebody waits.' },
  ];
  const gherkin = 'Scenario: Reserved\n  When the member renews a reserved book\n  Then it is refused';
  const written = [
    { ...options[0], scenario: gherkin },
    { ...options[1], scenario: 'not Gherkin' },
  ];
  model.script({
    json: { question: 'Other?', context: 'Other.', blocks: 'The renew button.', options: written },
  });
  const request = { story: 'loan', question: 'Is it renewed?', context: 'Mine.' };
  const drafted = await box.call('briefs.draft', request);
  expect(drafted).toMatchObject({
    question: 'Is it renewed?',
    context: 'Mine.',
    blocks: 'The renew button.',
    options,
  });
  expect(drafted.options.map((option) => option.gherkin)).toEqual([gherkin, undefined]);
  await box.answer(await box.raise({ ...request, ...drafted }), { option: 1 });
  expect((await box.view()).story.scenarios.at(-1)).toMatchObject({
    gherkin,
    state: 'proposed',
    origin: { reviewer: drafted.draftedBy },
  });
});
