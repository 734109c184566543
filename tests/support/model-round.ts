import { onTestFinished } from 'vitest';
import { modelServer } from './model-server';
import { testWorkspace } from './workspace';

export const RULE = 'A loan can be renewed twice.';
export const STEPS =
  'Given a loan due on 1 March\nWhen the member renews it\nThen the loan is due on 15 March';
export const DRAFT = `As a library member, I want to renew a loan, so that I avoid a late fee.\n\n- ${RULE}\n\n${STEPS}`;

export const gherkin = (name, steps) => `Scenario: ${name}\n  ${steps.replaceAll('\n', '\n  ')}`;
export const question = (topic, text = `What about ${topic}?`) => ({
  text,
  topic,
  options: [{ text: 'Allow it' }, { text: 'Refuse it' }],
});

/** A workspace with the story `loan`, whose personas run on a stand-in. Set `answers[seat]` to what each says. */
export async function roundTable(fields = {}) {
  const answers = {};
  const server = await modelServer(({ seat }) => ({ json: answers[seat] }));
  onTestFinished(server.close);
  const box = await testWorkspace({ host: { env: server.env } });
  await box.addStory({ id: 'loan', draft: DRAFT, ...fields });
  return {
    ...box,
    server,
    answers,
    refine: (input, options) => box.call('personas.refine', { story: 'loan', ...input }, options),
    edit: (...edits) => box.call('story.edit', { story: 'loan', edits }),
    saved: async () => (await box.call('story.get', { story: 'loan' })).story,
    asked: () => server.requests.map(({ seat }) => seat),
  };
}

export const kinds = (items) => items.map(({ state, origin }) => `${state} ${origin.kind}`);
export const THIRD = gherkin(
  'A third renewal',
  'Given a loan renewed 2 times\nWhen the member renews it\nThen the member sees "Limit reached"',
);
