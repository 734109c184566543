import { z } from 'zod';
import { describeStory } from './describe-story';
import { storyInput, tool } from './tool';

const getStory = tool({
  name: 'get_story',
  title: 'Read a story',
  description:
    'A story as it stands, approved or not: its draft, accepted items, decisions, proposals and open points, with their ids. To build from, use get_hand_off.',
  input: z.object({ story: storyInput }),
  run: async (input, { call }) => describeStory(await call('story.get', input)),
});

const addDraft = tool({
  name: 'add_draft',
  title: 'Add a draft',
  description:
    'Adds a new story from a draft, such as “As a …, I want …, so that …” with its acceptance criteria. Keep the user’s words, and invent no requirement. The draft is marked as yours, so all that is read from it waits for a person to accept it.',
  writes: true,
  input: z.object({
    draft: z.string().trim().min(1).max(100_000).describe('Plain text or Markdown'),
    title: z.string().trim().max(200).optional(),
  }),
  async run(input, { call }) {
    const { story, title, file } = await call('story.create', input);
    return `Added story ${story.id}, “${title}”, as ${file}. Next: get_review_request.`;
  },
});

export const refiningTools = [getStory, addDraft];
