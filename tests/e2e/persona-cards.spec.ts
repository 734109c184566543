import { expect, expectAccessible, test } from '../support/app';
import { modelServer } from '../support/model-server';
import { item, readyStory } from '../support/workspace';
import { button } from './lock-steps';

const POLICY = '# Lending policy\n\nA loan lasts 21 days.\nLate fees are rounded up to the next pound.\n';
const DRAFT = `As a library member, I want to reserve a book, so that I get it next.

reservations lapse after 3 days obviously. Late fees are rounded down.`;
const by = (persona, why) => ({ kind: 'proposed', persona, reviewer: 'Company chat', why });
const proposal = (fields) => item({ state: 'proposed', origin: by('tester'), ...fields });
const options = (...texts) => texts.map((text) => ({ text }));
const question = (text, fields) =>
  proposal({
    text,
    options: options('Allow it', 'Refuse it'),
    recommended: { option: 1, why: 'It keeps the queue fair.' },
    ...fields,
  });
const card = (page, name) => page.getByRole('article', { name });
const LAPSE =
  'Scenario: A reservation lapses\n  Given a loan that was renewed 1 times\n  When 4 days pass\n  Then the reservation is "lapsed"';

async function openMap({ page, box, open }, fields, env) {
  box.write('docs/policy.md', POLICY);
  await box.addStory({ id: 'hold', title: 'Reserve a book', draft: DRAFT, ...fields });
  await open({ env });
  await page.getByRole('main').getByText('Reserve a book', { exact: true }).click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  await expect(card(page, /^Story$/)).toBeVisible();
  return async () => (await box.call('story.get', { story: 'hold' })).story;
}

async function lockRenewals(box) {
  const { id, scenarios } = await box.addStory(readyStory());
  await box.call('lock.approve', { story: id });
  await box.call('lock.export', {});
  return { story: id, scenario: scenarios[0].id, name: 'A first renewal', gherkin: scenarios[0].gherkin };
}

async function choose(page, within, menu, name) {
  await button(within, menu).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

test('questions come as one ranked list, with defaults, a waiting list and what the sources say', async ({
  page,
  box,
  open,
}) => {
  const locked = await lockRenewals(box);
  const gherkin = locked.gherkin.replace('14 days', '7 days');
  const cited = { kind: 'cited', file: 'docs/policy.md', line: 3, quote: 'A loan lasts 21 days.' };
  const saved = await openMap(
    { page, box, open },
    {
      questions: [
        question('Can a child reserve?', { cost: 'medium' }),
        question('Can two members swap places?', {
          cost: 'high',
          origin: by('ba'),
          why: 'Staff do it by hand today.',
        }),
        question('Which way are late fees rounded?', {
          options: options('Down, as the draft says', 'Up, as the policy says'),
          says: 'Late fees are rounded down.',
          contradicts: [
            { file: 'docs/policy.md', line: 4, quote: 'Late fees are rounded up to the next pound.' },
          ],
        }),
        question('Is a reserved book renewed for less?', {
          options: [{ text: 'Yes, 7 days', keeps: true }, { text: 'No' }],
          affects: [{ ...locked, gherkin }],
        }),
        ...['an atlas', 'a journal', 'a map'].map((what) =>
          question(`Can ${what} be reserved?`, { cost: 'low', suggested: true }),
        ),
        question('What if the branch closes?', { waiting: true }),
        question('How long is the loan?', {
          state: 'accepted',
          options: options('14 days', '28 days'),
          resolution: {
            kind: 'answered',
            text: cited.quote,
            by: 'owner',
            at: '2026-01-05T09:00:00.000Z',
            source: cited,
            byPersona: true,
          },
        }),
      ],
    },
  );
  const answers = async () =>
    Object.fromEntries((await saved()).questions.map(({ text, resolution }) => [text, resolution?.text]));
  await expect(card(page, /^Question:/)).toHaveText([
    /Contradicts a source.*rounded down.*this story.*rounded up to the next pound.*docs\/policy.md:4/,
    /renewed for less.*Would change “A first renewal”/,
    /swap places.*Refuse it Recommended: It keeps the queue fair/,
    /a child/,
  ]);
  await page.getByText('Would change “A first renewal”').click();
  await expect(card(page, /renewed for less/).getByRole('insertion')).toHaveText('7');
  await expectAccessible(page);

  await button(page.getByRole('listitem').filter({ hasText: 'an atlas' }), 'Decide myself').click();
  await expect(card(page, /^Question:/).last()).toContainText('an atlas');
  await button(page, 'Accept the 2 defaults').click();
  await page.getByText('1 more question waits').click();
  await button(page, 'Ask it now').click();
  await expect(card(page, /^Question: What if the branch/)).toBeVisible();

  const sources = page.getByRole('region', { name: 'Settled by your sources' });
  await expect(sources).toContainText('“A loan lasts 21 days.” docs/policy.md:3');
  await choose(page, sources, 'Overrule', '14 days');
  await expect(sources).toBeHidden();
  expect(await answers()).toMatchObject({
    'Can an atlas be reserved?': undefined,
    'Can a journal be reserved?': 'Refuse it',
    'Can a map be reserved?': 'Refuse it',
    'How long is the loan?': '14 days',
  });
  await button(page, 'Undo').click();
  await expect(sources).toContainText('21 days');

  await page.getByRole('button', { name: /^Yes, 7 days/ }).click();
  await button(page, 'Propose the amendment').click();
  await page.getByText('An amendment of “A first renewal” is proposed').click();
  await page.getByRole('button', { name: /^See the proposal in/ }).click();
  await expect(card(page, 'Scenario: A first renewal').last()).toContainText(/Would replace.*7 days/s);
  expect(box.read('features/renew-a-loan.feature')).toContain('14 days');
});

test('a claim is reviewed with its examples, and mended by proposal', async ({ page, box, open }) => {
  await lockRenewals(box);
  const lapse = proposal({
    text: 'A reservation lapses after 3 days',
    origin: by('ba'),
    basis: [{ on: 'draft', text: 'reservations lapse after 3 days obviously.' }],
  });
  const [loose, outdated] = [
    item({ text: 'members can hold 5 or so' }),
    item({ text: 'Fees are rounded down' }),
  ];
  const table = (fee) => ({
    name: 'Reservation fee',
    conditions: [{ name: 'Adult', type: 'boolean' }],
    outcomes: [{ name: 'Fee' }],
    rules: [
      { id: `adult${fee}`, when: ['true'], then: [fee] },
      { id: `child${fee}`, when: ['false'], then: ['0'] },
    ],
  });
  const fees = item(table('1'));
  const saved = await openMap(
    { page, box, open },
    {
      titles: [proposal({ text: 'Reserve a book that is on loan', origin: by('ba') })],
      clause: [
        proposal({ part: 'actor', text: 'adult member', origin: by('ba') }),
        proposal({ part: 'benefit', text: 'I need not come back daily', origin: by('ba') }),
      ],
      claims: [
        lapse,
        loose,
        outdated,
        proposal({ text: 'A member can hold 5 reservations', revises: loose.id, origin: by('ba') }),
        proposal({ text: outdated.text, retires: outdated.id, origin: by('ba', 'Your answer overrode it.') }),
      ],
      scenarios: [LAPSE, LAPSE.replace('lapses', 'stands').replace('4', '3').replace('lapsed', 'held')].map(
        (gherkin) => proposal({ claim: lapse.id, gherkin }),
      ),
      tables: [fees, proposal({ ...table('2'), revises: fees.id })],
    },
  );
  await expect(card(page, `Claim: ${lapse.text}`)).toContainText(
    '“reservations lapse after 3 days obviously.” the draft',
  );
  await expect(card(page, 'Scenario: A reservation lapses').locator('[data-mark]')).toHaveText([
    /4 days pass/,
    /"lapsed"/,
  ]);
  await expect(card(page, 'Corrected table:').getByRole('insertion')).toHaveText('2');
  await expectAccessible(page);

  await button(page, 'Accept all 2 parts').click();
  await expect(card(page, /^Story$/)).toContainText(/adult member.*I need not come back daily/);
  await button(page, 'Accept with 2 examples').click();
  for (const name of ['Title:', 'Rewording:', 'Corrected table:'])
    await button(card(page, name), 'Accept').click();
  await button(card(page, 'Retirement:'), 'Retire it').click();
  await expect(card(page, /^Claim:/)).toHaveText([/lapses after 3 days/, /A member can hold 5 reservations/]);
  const story = await saved();
  expect(story.title).toBe('Reserve a book that is on loan');
  expect(story.scenarios.filter(({ claim }) => claim === lapse.id).map(({ state }) => state)).toEqual([
    'accepted',
    'accepted',
  ]);
  expect(story.tables[0].rules[0].then).toEqual(['2']);
});

test('a card is asked why and for other options, and the Technician accounts for what it read', async ({
  page,
  box,
  open,
}) => {
  const server = await modelServer();
  const asked = question('Can a child reserve?', { origin: by('ba'), topic: 'child' });
  const turn = {
    id: 'turn1',
    persona: 'technician',
    reviewer: 'claude-sonnet-5-6',
    at: '2026-01-05T09:00:00.000Z',
    says: 'Reservations exist already.',
    today: [
      { text: 'A hold lapses after 7 days.', file: 'src/holds.ts', line: 12, quote: 'const LAPSE_DAYS = 7;' },
    ],
    read: [
      { tool: 'search', asked: 'lapse', sent: ['src/holds.ts:12'] },
      { tool: 'read', asked: '.env', sent: [], refused: 'It may hold secrets.' },
    ],
  };
  await openMap({ page, box, open }, { questions: [asked], conversation: [turn] }, server.env);
  const panel = page.getByRole('complementary', { name: 'Round table' });
  await panel.getByText('A hold lapses after 7 days. src/holds.ts:12').click();
  await panel.getByText('2 looks at the code').click();
  await expect(panel).toContainText(
    /LAPSE_DAYS = 7.*Searched for lapse Sent: src\/holds.ts:12.*Read .env Refused/,
  );

  server.script(
    { json: { says: 'Children have no card of their own.' } },
    {
      json: {
        says: 'A guardian could vouch.',
        questions: [
          { text: asked.text, topic: 'child', about: asked.id, options: options('Only with a guardian') },
        ],
      },
    },
  );
  const child = card(page, /^Question: Can a child/);
  await choose(page, child, 'More', 'Ask why');
  await expect(child).toContainText(
    'Business Analyst (claude-sonnet-5-6): Children have no card of their own.',
  );
  await choose(page, child, 'More', 'Other options');
  await expect(child.getByRole('button', { name: /^Only with a guardian/ })).toBeVisible();
  await expect(child).toContainText('A guardian could vouch.');
  await expectAccessible(page);
  expect(server.requests.map(({ seat }) => seat)).toEqual(['ba', 'ba']);
  await server.close();
});
