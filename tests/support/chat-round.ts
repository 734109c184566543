import { DRAFT } from './model-round';
import { testWorkspace } from './workspace';

/** A workspace with the story `loan` and no key. `round` copies the request and pastes a reply with these seats' answers. */
export async function chatTable(fields = {}) {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', title: 'Renew online', draft: DRAFT, ...fields });
  const ask = (input) => box.call('personas.ask', { story: 'loan', ...input });
  const paste = (text) => box.call('personas.answer', { story: 'loan', text, reviewer: 'Our chat' });
  const view = () => box.call('story.get', { story: 'loan' });

  async function replyTo(answers, input) {
    const { request, seats } = await ask(input);
    const given = [...request.matchAll(/^ {2}("(?:story|request|reply)": ".*"),$/gm)].map(
      ([, field]) => field,
    );
    const silent = Object.fromEntries(seats.map((seat) => [seat, { says: 'Nothing.' }]));
    return JSON.stringify({ ...JSON.parse(`{${given.join()}}`), ...silent, ...answers }, null, 2);
  }

  return {
    ...box,
    ...{ ask, paste, view, replyTo },
    round: async (answers, input) => paste(await replyTo(answers, input)),
    edit: (...edits) => box.call('story.edit', { story: 'loan', edits }),
    stored: () => box.read('specs/stories/loan.yaml'),
    /** Approves and exports a story, and gives its feature file. */
    async lock(story = 'loan') {
      await box.call('lock.approve', { story });
      return box.read(
        (await box.call('lock.export', { story })).files.find((file) => file.endsWith('.feature')),
      );
    },
  };
}

export const accept = (...items) => ({ type: 'accept', items: items.flat().map(({ id }) => id) });
export const answer = ({ id }, text) => ({ type: 'resolve', item: id, kind: 'answered', text });
export const proposed = (items) => items.filter(({ state }) => state === 'proposed');
