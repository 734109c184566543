import { expect } from '../support/app';
import { modelServer } from '../support/model-server';
import { walk } from './walk-steps';

const stated = (text) => ({ text, quote: text });
const question = (text, ...options) => ({
  text,
  topic: text,
  options: options.map((each) => ({ text: each })),
});

const ANSWERS = {
  ba: {
    says: 'One word in the draft cannot be tested.',
    claims: ['A loan can be renewed at most 2 times.', 'The member is told quickly.'].map(stated),
    outOfScope: [stated('Paying a fee is out of scope.')],
    questions: [question('How quickly is the member told?', 'Within 1 second', 'Within a minute')],
  },
  tester: {
    says: 'The draft gives one example, and nothing about the limit.',
    scenarios: [
      {
        gherkin:
          'Scenario: The due date moves by 14 days\n  Given a loan that is due tomorrow\n  When the member renews it\n  Then the due date moves by 14 days',
        quote:
          'Given a loan that is due tomorrow, when the member renews it, then the due date moves by 14 days.',
      },
    ],
    questions: [
      question(
        'What happens after a loan was renewed 2 times?',
        'The attempt is refused',
        'A librarian decides',
      ),
    ],
  },
  technician: {
    says: 'Two clicks must not count twice.',
    invariants: [{ text: 'A renewal is counted once' }],
  },
};

/** The walk through the real client, with the key entered in Settings. `start(env)` gives the page. */
export async function walkWithModel(box, start) {
  let hold = new Promise(() => undefined);
  const model = await modelServer(({ seat }) => ({
    json: ANSWERS[seat],
    hold: seat === 'tester' ? hold : undefined,
  }));
  try {
    const page = await start({ ANTHROPIC_BASE_URL: model.url });
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('tab', { name: 'Models' }).click();
    await page.getByLabel('API key').fill(model.key);
    await page.keyboard.press('Enter');
    await expect(page.getByText(/^Connected/)).toBeVisible();
    await page.getByRole('button', { name: 'All stories' }).click();

    await walk(page, box, {
      reviewer: 'claude-',
      async round(panel) {
        await expect(panel).toContainText('The draft gives one example');
        await panel.getByRole('button', { name: 'Cancel' }).click();
        hold = undefined;
        await panel.getByRole('button', { name: /^Resume/ }).click();
      },
    });

    const round = model.requests.filter(({ seat }) => seat);
    expect(round.map(({ seat }) => seat)).toEqual(['ba', 'tester', 'tester', 'technician', 'technician']);
    expect(round[2].text).toContain('How quickly is the member told?');
    expect(round[3].text).toContain('What happens after a loan was renewed 2 times?');
    expect(round[4].text).toContain('Loans are kept in our own database.');
  } finally {
    await model.close();
  }
}
