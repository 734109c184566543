const nav = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
const tab = (name) => (page) => page.getByRole('tab', { name }).click();
const story = (title, then) => async (page) => {
  await nav(page, 'All stories');
  await page.getByRole('main').getByText(title, { exact: true }).click();
  await tab(then)(page);
};

/** Every screen of the example workspace: how to get there from the one before, and words that show it has loaded. */
export const SCREENS = [
  ['stories', (page) => nav(page, 'All stories'), '5 stories'],
  ['draft', story('Pause an endpoint', 'Draft'), 'Saved, word for word'],
  ['map', story('Retry a failed webhook delivery', 'Example map'), 'Open questions'],
  ['tables', tab('Tables'), '75% decided'],
  ['briefs', tab('Briefs'), 'No briefs yet'],
  ['approve', tab('Approve'), 'How long do we wait'],
  ['reviewed-map', story('Credit a late delivery', 'Example map'), 'prepared beforehand'],
  ['marked-draft', tab('Draft'), 'Saved, word for word'],
  ['table-of-claims', tab('Tables'), 'exactly 60 minutes'],
  ['decide', tab('Decide'), '14 days'],
  ['locked', story('Disable an endpoint that keeps failing', 'Approve'), 'scenarios locked'],
  ['evidence', tab('Evidence'), 'Not measured'],
  ['rules', (page) => nav(page, 'Rules'), 'contradiction'],
  ['inbox', (page) => nav(page, 'Inbox'), 'Inbox'],
  ['locks', (page) => nav(page, 'Locks'), 'approver'],
  ['settings', (page) => nav(page, 'Settings'), 'Your name'],
  ['models', tab('Models'), 'Anthropic'],
  ['approval-settings', tab('Approval and export'), 'Rule:'],
  ['sources', tab('Sources'), 'source'],
  ['trackers', tab('Trackers'), 'Your trackers'],
];
