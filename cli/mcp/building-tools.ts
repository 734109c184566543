import { z } from 'zod';
import type { FoundPassage } from '../../shared/briefs/hand-off';
import { describeFailure, describePlace } from '../../shared/contract/failure';
import { scenarioTag, storyTag } from '../../shared/gherkin/id-tags';
import { TASK_KINDS } from '../../shared/lock/problem';
import { blocks, oneLine, prefixLines } from '../../shared/markdown/print';
import type { Status } from '../../shared/status/open-points';
import type { StorySummary } from '../../shared/status/view';
import { plural } from '../../shared/text/plural';
import { FORMATS } from '../lock/formats';
import { listed, storyInput, tool } from './tool';

const APPROVED: Status[] = ['approved', 'locked', 'amending', 'drifted'];

function storyLine({ id, title, status, scenarios, blockers, dependsOn }: StorySummary): string {
  const facts = [
    status,
    plural(scenarios, 'scenario'),
    blockers > 0 && plural(blockers, 'open point'),
    dependsOn.length > 0 && `depends on ${dependsOn.join(', ')}`,
  ];
  return `${id}: ${oneLine(title)} (${facts.filter(Boolean).join(', ')})`;
}

const listStories = tool({
  name: 'list_stories',
  title: 'List stories',
  description:
    'Lists the stories by stage: ready to build (approved, with steps that lack code or scenarios tagged as pending), other approved stories, and those still being refined. Start here to find a story’s id.',
  input: z.object({
    show: z.enum(['to-build', 'to-refine', 'all']).default('all'),
    containing: z
      .string()
      .default('')
      .describe(
        'Only stories with these words in the title, draft, tags, claims, decisions or scenario names',
      ),
  }),
  async run({ show, containing }, { call }) {
    const [{ stories, unreadable }, pending] = await Promise.all([
      call('story.list', {}),
      call('briefs.toBuild', {}),
    ]);
    const wanted = containing.toLowerCase().split(/\s+/);
    const found = stories.filter(
      ({ archived, status, words }) =>
        !archived && status !== 'retired' && wanted.every((word) => words.includes(word)),
    );
    const group = (title: string, belongs: (story: StorySummary) => boolean): string =>
      listed(title, found.filter(belongs).map(storyLine), 'Narrow it with “containing”.');
    const groups = blocks(
      show !== 'to-refine' && group('Ready to build', ({ id }) => pending.includes(id)),
      show !== 'to-build' && group('Not approved yet', ({ status }) => !APPROVED.includes(status)),
      show !== 'to-refine' &&
        group(
          'Also approved (only a test run shows whether they are built)',
          ({ id, status }) => APPROVED.includes(status) && !pending.includes(id),
        ),
    );
    return blocks(
      groups || (show === 'to-build' ? 'No approved story found.' : 'No stories found.'),
      listed('Could not be read', unreadable.map(describeFailure)),
    );
  },
});

const getHandOff = tool({
  name: 'get_hand_off',
  title: 'Read a story’s hand-off',
  description:
    'Everything needed to build an approved story: its scenarios, decisions, tables, draft and links, the test command, which steps already have code, and how to prove it. Read it before you write any code for the story.',
  long: true,
  input: z.object({ story: storyInput }),
  run: async (input, { call }) => (await call('briefs.handOff', input)).page,
});

function excerptLine(excerpt: FoundPassage): string {
  const marks = (excerpt.overruled ?? []).map(
    ({ story, title, quote, certain }) =>
      `[${certain ? 'Overruled' : 'Perhaps overruled'} in “${oneLine(title)}” (${story}), whose decision above holds there: “${oneLine(quote)}”] `,
  );
  return `${describePlace(excerpt)}${excerpt.heading ? ` (${oneLine(excerpt.heading)})` : ''}: ${marks.join('')}${oneLine(excerpt.text)}`;
}

const searchSpecs = tool({
  name: 'search_specs',
  title: 'Search decisions and locked scenarios',
  description:
    'Finds what people have already decided, across all stories: recorded answers, the team’s authoritative documents and locked scenarios. Use it before you guess or raise a brief. It matches words, not meaning, so use the product’s own terms.',
  input: z.object({ query: z.string().trim().min(1).describe('A question, or a few words') }),
  async run(input, { call }) {
    const { passages, scenarios, unreadable } = await call('briefs.search', input);
    const found = blocks(
      listed('Decisions and documents', passages.map(excerptLine)),
      listed(
        'Locked scenarios',
        scenarios.map(
          ({ story, id, file, gherkin }) =>
            `${file}, ${storyTag(story)} ${scenarioTag(id)}\n${prefixLines(gherkin, '  ')}`,
        ),
      ),
    );
    return blocks(
      found || 'Nothing matches those words. Try others, or raise a brief.',
      listed('Not searched', unreadable.map(describeFailure)),
    );
  },
});

const verify = tool({
  name: 'verify',
  title: 'Verify the locks',
  description:
    'Checks that every locked scenario still says what was approved, and names each departure with its fix. It runs no tests. Call it before you finish.',
  input: z.object({
    base: z.string().optional().describe('A git ref. Also checks what the branch changes against it'),
    kind: z.enum(TASK_KINDS).optional().describe('With base: limits what this kind of task may change'),
  }),
  run: async (input, { call }) => FORMATS.text(await call('lock.verify', input)),
});

export const buildingTools = [listStories, getHandOff, searchSpecs, verify];
