import { z } from 'zod';
import { blocks, oneLine } from '../../shared/markdown/print';
import { describeAdded } from '../../shared/personas/describe-turn';
import { describeStory, openPoints } from './describe-story';
import { agentName, listed, storyInput, tool } from './tool';

const getStory = tool({
  name: 'get_story',
  title: 'Read a story',
  description:
    'A story as it stands, approved or not: its draft, accepted items, decisions, proposals and open points, with their ids. To build from, use get_hand_off.',
  long: true,
  input: z.object({ story: storyInput }),
  run: async (input, { call }) => describeStory(await call('story.get', input)),
});

const addDraft = tool({
  name: 'add_draft',
  title: 'Add a draft',
  description:
    'Adds a new story from a draft, such as “As a …, I want …, so that …” with its acceptance criteria. Keep the user’s words, and invent no requirement. The draft is marked as yours, so the claims, scenarios and tables that are read from it wait for a person to accept it.',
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

const getReviewRequest = tool({
  name: 'get_review_request',
  title: 'Take the personas’ turns',
  description:
    'Returns the instructions, the story and its sources for one round of review, in which you are the Business Analyst, the Tester and the Technician. Follow it, read the code that the story touches, and give your JSON to submit_review.',
  long: true,
  input: z.object({
    story: storyInput,
    again: z.boolean().default(false).describe('Review it even if nothing has changed since the last round'),
  }),
  async run(input, { call }) {
    const { request, pictures } = await call('personas.ask', input);
    if (request === null)
      return blocks(
        'The personas have nothing to do until a person answers or edits.',
        openPoints(await call('story.get', input)),
      );
    return blocks(
      request.trimEnd(),
      listed('Open these pictures too', pictures),
      'Do not print that JSON object: pass it to submit_review as “reply”.',
    );
  },
});

const submitReview = tool({
  name: 'submit_review',
  title: 'Submit a review',
  description:
    'Takes in your answer to get_review_request. Code checks its quotations and Gherkin, and stores it as proposals and questions for a person to decide. A reply that cannot be used changes nothing, and the error says why.',
  writes: true,
  input: z.object({
    story: storyInput,
    reply: z.string().describe('The JSON object that the request asks for, as text'),
    model: z
      .string()
      .trim()
      .max(36)
      .optional()
      .describe('The name of the model that you are, if you know it'),
  }),
  async run({ story: reference, reply, model }, { call, client }) {
    const reviewer = model ? `${oneLine(model)} via ${client}` : agentName(client);
    const { story, turns, followUp } = await call('personas.answer', {
      story: reference,
      text: reply,
      reviewer,
    });
    const added = describeAdded(story, turns);
    return blocks(
      added ? `Added ${added}. A person accepts or rejects the proposals.` : 'Nothing new was added.',
      listed(
        'What code did with the reply',
        turns.flatMap(({ notes = [] }) => notes),
      ),
      openPoints(await call('story.get', { story: story.id })),
      followUp && `There are faults to mend. Give your answer to this to submit_review too:\n\n${followUp}`,
    );
  },
});

export const refiningTools = [getStory, addDraft, getReviewRequest, submitReview];
