import { item, readyStory, testWorkspace } from '../support/workspace';

export const QUESTION = 'What happens when another member has reserved the book?';
export const OPTIONS = [
  { text: 'The renewal is refused', consequence: 'The member has to return the book.' },
  { text: 'The loan is renewed for 3 days', consequence: 'The other member waits longer.' },
];

/** A workspace with a story whose only open item is a question, and short ways to work on it. */
export async function loans(options = {}) {
  const box = await testWorkspace(options);
  const question = item({ id: 'reserved', text: QUESTION, options: OPTIONS });
  const story = await box.addStory({ ...readyStory(), id: 'loan', questions: [question], ...options.story });
  return { ...withHelpers(box), story };
}

export function withHelpers(box) {
  return {
    ...box,
    raise: (request = { about: 'reserved' }) => box.call('briefs.raise', { story: 'loan', ...request }),
    answer: (brief, reply) => box.call('briefs.answer', { brief: brief.id, ...reply }),
    view: () => box.call('story.get', { story: 'loan' }),
    inbox: async () => (await box.call('briefs.list', {})).briefs,
    tick: ({ file }, option) =>
      box.write(file, box.read(file).replace(`[ ] **${option}.**`, `[x] **${option}.**`)),
  };
}
