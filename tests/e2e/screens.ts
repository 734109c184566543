const nav = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
const tab = (name) => (page) => page.getByRole('tab', { name }).click();
const press = (name) => (page) => page.getByRole('button', { name, exact: true }).click();
const story = (title, then) => async (page) => {
  await nav(page, 'All stories');
  await page.getByRole('main').getByText(title, { exact: true }).click();
  await tab(then)(page);
};

const inTurn =
  (...steps) =>
  async (page) => {
    for (const step of steps) await step(page);
  };

/** Every screen from a bare folder on: how to get there from the one before, and words that show it has loaded. */
export const SCREENS = [
  ['join', press('Join a team…'), 'The repository’s address'],
  ['stories', inTurn(press('Close'), press('Open the example')), /The first five minutes[^]*Waiting for you/],
  ['tour', press('Show me'), /1 of 4[^]*exactly 60 minutes/],
  ['draft', story('Pause an endpoint', 'Draft'), 'Saved, word for word'],
  ['map', story('Retry a failed webhook delivery', 'Example map'), 'Open questions'],
  ['tables', tab('Tables'), '75% decided'],
  ['briefs', tab('Briefs'), 'No briefs yet'],
  ['approve', tab('Approve'), 'How long do we wait'],
  ['reviewed-map', story('Credit a late delivery', 'Example map'), 'prepared beforehand'],
  ['marked-draft', tab('Draft'), 'Saved, word for word'],
  ['table-of-claims', tab('Tables'), 'exactly 60 minutes'],
  ['decide', tab('Decide'), '14 days'],
  ['meeting', inTurn(press('Start a meeting'), press('Start')), /Decided by[^]*14 days[^]*So far/],
  ['minutes', press('End the meeting'), 'Present:'],
  [
    'locked',
    inTurn(press('Close the minutes'), story('Disable an endpoint that keeps failing', 'Approve')),
    'scenarios locked',
  ],
  ['evidence', tab('Evidence'), 'Not measured'],
  ['rules', (page) => nav(page, 'Rules'), 'contradiction'],
  ['vocabulary', tab('Vocabulary'), 'Outcomes'],
  ['inbox', (page) => nav(page, 'Inbox'), 'Inbox'],
  ['locks', (page) => nav(page, 'Locks'), 'approver'],
  ['settings', (page) => nav(page, 'Settings'), 'Your name'],
  ['models', tab('Models'), 'Anthropic'],
  ['approval-settings', tab('Approval and export'), 'Rule:'],
  ['sources', tab('Sources'), 'source'],
  ['trackers', tab('Trackers'), 'Your trackers'],
];
