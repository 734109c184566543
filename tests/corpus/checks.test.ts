import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readStories } from '../../core/story/story-store';
import { parseGherkin, parseScenario } from '../../shared/gherkin/parse-scenario';
import { placedIn } from '../../shared/gherkin/walk';
import { builtInReview } from '../../shared/reviewer/review';
import { itemsOf, newStory } from '../../shared/story/story';
import { sandbox } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';

const data = (...names) => path.resolve(process.env.AMIGOS_CORPUS, ...names);
const backlogs = readdirSync(data('stories')).filter((name) => name.endsWith('.txt'));

test.each(backlogs)(
  'the built-in reviewer gets through every story of %s and invents nothing',
  async (name) => {
    const { amigos, workspace } = await testWorkspace();
    expect((await amigos(['refine', data('stories', name), '--offline'])).status).toBe(0);
    const { stories, unreadable } = readStories(workspace);
    const lines = new Set(
      readFileSync(data('stories', name), 'utf8')
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    );
    expect(unreadable).toEqual([]);
    expect(new Set(stories.map(({ draft }) => draft.trim()))).toEqual(lines);
    for (const story of stories) {
      expect(story.conversation.map(({ reviewer }) => reviewer)).toEqual(Array(3).fill('built-in'));
      for (const { state, origin } of itemsOf(story)) {
        if (origin.kind === 'stated') expect(story.draft).toContain(origin.quote);
        else expect(state).toBe('proposed');
      }
      for (const { gherkin } of story.scenarios) expect(parseScenario(gherkin, 'en').faults).toEqual([]);
      for (const { options } of story.questions) expect(options.length).toBeGreaterThan(1);
    }
  },
);

test('weak-oracle flags under 5% of the Sylius scenarios', async () => {
  const { findings, checked } = await sandbox().json([
    'check',
    data('features/sylius'),
    '--only',
    'weak-oracle',
  ]);
  expect(findings.length).toBeGreaterThan(0);
  expect(findings.length / checked.scenarios).toBeLessThan(0.05);
});

test.each(['sylius', 'ha-track', 'familie-ba-sak'])(
  'each feature file of %s, pasted as a draft, gives its own scenarios',
  async (suite) => {
    const files = readdirSync(data('features', suite), { recursive: true }).filter((name) =>
      name.endsWith('.feature'),
    );
    const contentOf = (steps) =>
      steps.map(({ text, dataTable, docString }) => [
        text,
        dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
        docString?.content,
      ]);
    const misread = files.filter((name) => {
      const draft = readFileSync(data('features', suite, name), 'utf8');
      const expected = placedIn(parseGherkin(draft).parsed.feature).map(({ scenario, backgrounds }) =>
        contentOf([...backgrounds, scenario].flatMap(({ steps }) => steps)),
      );
      const { scenarios, language } = builtInReview(newStory({ draft }), 'tester');
      const read = scenarios
        .filter((scenario) => scenario.read)
        .map(({ gherkin }) => contentOf(parseScenario(gherkin, language).scenario?.steps ?? []));
      const kinds = (some) => [...new Set(some.map((steps) => JSON.stringify(steps)))].join('\n');
      return kinds(read) !== kinds(expected);
    });
    expect(misread).toEqual([]);
  },
);
