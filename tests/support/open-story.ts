import { cancelling, perks } from './across';
import { tableOf } from './tables';
import { item, readyStory } from './workspace';

export const proposal = (fields) =>
  item({ state: 'proposed', origin: { kind: 'proposed', persona: 'tester', reviewer: 'model' }, ...fields });

export const question = (id, text, answers, fields) =>
  proposal({ id, text, options: answers.map((answer) => ({ text: answer })), ...fields });

export const QUESTIONS = {
  reserved: question('reserved', 'May a reserved book be renewed?', ['A reserved book stays due', 'It may'], {
    cost: 'high',
  }),
  children: question('children', 'May children renew?', ['Children renew as adults do', 'Only a parent may']),
  receipt: question('receipt', 'Is a receipt sent?', ['A receipt goes by email', 'None is sent'], {
    cost: 'low',
  }),
};

/** Adds the story `perks`, which has one of everything that can be open, and the story that it contradicts. */
export async function addOpenStory(box) {
  await box.addStory({ id: 'cancel', ...cancelling() });
  await box.call('lock.approve', { story: 'cancel' });
  const lounge = tableOf(
    { Guests: 'integer: 0-9' },
    [
      ['<= 2', 'free'],
      ['2', 'paid'],
      ['> 3', 'refused'],
    ],
    { id: 'lounge', name: 'Lounge', outcomes: [{ name: 'Entry' }] },
  );
  const { tables, claims, scenarios } = { ...readyStory(), ...perks() };
  const fromDraft = (text, fields) => ({ basis: [{ on: 'draft', text, ...fields }] });
  await box.addStory({
    id: 'perks',
    title: 'Member perks',
    draft:
      'As a member, I want perks.\n\nPoints expire after 12 months. Towels cost 3 euros.\n\nThe gym opened in 1998.',
    tables: [...tables, lounge],
    claims: [
      ...claims,
      item({ id: 'towels', text: 'Towels cost 2 euros.', ...fromDraft('Towels cost 2 euros.') }),
      proposal({ id: 'sauna', text: 'Gold members use the sauna for free.' }),
    ],
    scenarios: [
      ...scenarios,
      proposal({
        id: 'saunashown',
        claim: 'sauna',
        gherkin:
          'Scenario: A free sauna\n  Given a gold member\n  When the member enters the sauna\n  Then the bill shows 0 euros',
      }),
    ],
    questions: [
      QUESTIONS.receipt,
      QUESTIONS.reserved,
      QUESTIONS.children,
      question(
        'expiry',
        'Do points last 12 months or 24?',
        ['Points last 24 months', 'Points last 12 months'],
        {
          says: 'Points expire after 12 months.',
          contradicts: [{ file: 'docs/terms.md', line: 1, quote: 'Points last for two years.' }],
          ...fromDraft('Points expire after 12 months.', { partly: true }),
        },
      ),
      question('rounding', 'How are points rounded?', ['Points are rounded down', 'To the nearest'], {
        suggested: true,
        recommended: { option: 0, why: 'It is the usual way.' },
      }),
    ],
  });
  await box.call('briefs.raise', { story: 'perks', about: 'children', offline: true, as: 'Dev' });
}
