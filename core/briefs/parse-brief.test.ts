import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SECTIONS } from '../../shared/briefs/brief';
import { flagsOf } from '../../shared/briefs/flags';
import { printBrief } from '../../shared/briefs/print-brief';
import { requestSchema } from '../../shared/briefs/request';
import { oneLine } from '../../shared/markdown/print';
import { newStory } from '../../shared/story/story';
import { readyStory } from '../../tests/support/workspace';
import { composeBrief } from './compose-brief';
import { parseBrief, withTicks } from './parse-brief';

const story = newStory(readyStory());
const compose = (request, on = story) =>
  composeBrief(
    on,
    requestSchema.parse({
      story: on.id,
      question: 'Is a third renewal refused?',
      options: [{ text: 'Allow it' }, { text: 'Refuse it', consequence: 'Books come back sooner.' }],
      ...request,
    }),
    { by: 'developer', at: '2026-03-02T09:00:00.000Z' },
  );
const brief = compose({ about: story.scenarios[1].id, change: story.scenarios[0].gherkin });
const blank = printBrief(brief);
const text = blank.replace('[ ] **2.**', '[x] **2.**');
const read = (source) => parseBrief(source, 'brief.md').brief;
const lineOf = (source, words) => source.split('\n').findLastIndex((line) => line.includes(words)) + 1;

describe('a written brief', () => {
  it('has the eight sections in order, and quotes the draft verbatim', () => {
    expect(blank.match(/(?<=^## ).*/gm)).toEqual(Object.values(SECTIONS));
    expect(blank).toContain(`> ${story.draft}`);
    expect(read(blank)).toEqual(brief);
  });

  it('quotes the closest lines of a long draft', () => {
    const draft = `${'Opening hours are on the door.\n'.repeat(20)}- A third renewal needs the desk.`;
    expect(compose({}, { ...story, draft }).prose.sources).toBe(
      'From the draft:\n\n> A third renewal needs the desk.',
    );
  });

  it('keeps any words as words: none can add a section, an option or a tick', () => {
    const pieces = [
      '\n',
      '\r\n',
      ' ',
      'a',
      'é',
      '## Context',
      '- [x] **1.** ',
      '```',
      '~~~',
      '---',
      '<<<<<<< ',
      '\\',
      '`',
      '*',
      '_',
      '<b>',
      'Why: ',
      '1. ',
      '[',
      '](',
      '?',
      'To answer, tick one option above',
    ];
    const words = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => `${parts.join('')}x`);
    const property = fc.property(words, words, words, words, (question, option, context, draft) => {
      const options = [{ text: option, consequence: context }, { text: 'Other' }];
      const made = compose({ question, options, context, blocks: draft }, { ...story, draft });
      const back = read(printBrief(made));
      expect(back.question).toBe(oneLine(question));
      expect(back.options).toEqual(made.options);
      expect(back.notes).toBe('');
    });
    fc.assert(property, { seed: 6, numRuns: 400 });
  });

  it.each([
    [{}, []],
    [{ context: 'word '.repeat(600) }, ['too-long']],
    [{ question: 'Any thoughts on renewals?' }, ['open-ended']],
    [{ question: 'Is it refused? And is there a fee?' }, ['open-ended']],
    [{ question: 'Renewals are unclear.' }, ['open-ended']],
    [{ options: [{ text: 'Refuse it' }] }, ['open-ended']],
  ])('is flagged when it is hard to answer: %#', (request, kinds) => {
    expect(flagsOf(compose(request)).map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe('a hand-edited brief', () => {
  const [head, ...sections] = text.split(/^(?=## )/m);
  const [, first, second] = /(- \[ \] \*\*1[^]*?)(- \[x\][^]*?)(?=## )/.exec(text);

  it.each(
    Object.entries({
      CRLF: text.replaceAll('\n', '\r\n'),
      'a capital X': text.replace('[x]', '[X]'),
      'spaces in the box': text.replace('[x]', '[ x]'),
      'star bullets': text.replace(/^- \[/gm, '* ['),
      'trailing spaces': text.replace(/^(?! {2})(#|-|[a-z]+:).*/gm, '$&  '),
      'sections reordered': head + [...sections].reverse().join('\n'),
      'options reordered': text.replace(first + second, second + first),
      'headings in capitals': text.replace(/^## .*/gm, (heading) => `${heading.toUpperCase()}:`),
      'words added to a heading': text.replace('## Why it blocks', '## ⚠️ Why it blocks (urgent)'),
      'a wrapped line': text.replace('Books come back', 'Books come\n  back'),
      'no last newline': text.trimEnd(),
    }),
  )('reads the same with %s', (_edit, edited) => {
    expect(edited).not.toBe(text);
    expect(read(edited)).toEqual(read(text));
  });

  it('keeps extra text as notes, and a reason with its option', () => {
    const edited = `${text.replace('sooner.\n', 'sooner.\n  Why: the shelves are empty\n\nI asked the desk.\n')}\n## My notes\n\n- [ ] call back\n`;
    const { options, notes, question } = read(edited);
    expect(options.map(({ ticked, why }) => [ticked, why])).toEqual([
      [false, undefined],
      [true, 'the shelves are empty'],
    ]);
    expect(question).toBe(brief.question);
    expect(notes).toBe('I asked the desk.\n\n## My notes\n\n- [ ] call back');
  });

  it('changes in nothing but its boxes when an answer is recorded', () => {
    const [before, after] = [blank, text].map((each) => each.replaceAll('\n', '\r\n'));
    expect(withTicks(before, parseBrief(before, 'brief.md'), new Set([2]))).toBe(after);
  });

  it.each([
    ['[x]', '[?]', '[?]', /not a tick/],
    ['- [x] **2.**', '- **2.**', '**2.**', /lost its box/],
    ['[x] **2.**', '[x] **1.**', '**1.**', /two options 1/],
    ['[x] **2.** ', '[x] ', '[x]', /no number/],
    ['## Why it blocks', 'Why it blocks', '## Options', /“## Why it blocks” is missing/],
    ['## Out of scope', '## Context', '## Context', /twice/],
    ['## Recommendation', '<<<<<<< HEAD', '<<<<<<<', /merge is unfinished/],
    ['to: owner', 'to: nobody', 'to: nobody', /^to: /],
    ['format: 1', 'format: 2', 'format:', /Update Three Amigos/],
    ['## Out of scope', '```\n## Out of scope', '```', /never closed/],
  ])('is refused at its line when %s becomes %s', (from, to, marker, message) => {
    const mangled = text.replace(from, to);
    const place = { file: 'brief.md', line: lineOf(mangled, marker) };
    expect(() => read(mangled)).toThrow(
      expect.objectContaining({ place, message: expect.stringMatching(message) }),
    );
  });
});
