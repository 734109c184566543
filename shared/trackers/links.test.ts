import { expect, it } from 'vitest';
import { isWithin, readAddress } from './connection';
import { isTicketLinks, queryInLink, ticketNamed } from './links';

it.each([
  ['jira-cloud', 'acme.example.com', 'https://acme.example.com', undefined],
  [
    'jira-cloud',
    'https://Acme.example.com/browse/shop-12?focusedCommentId=3',
    'https://acme.example.com',
    'SHOP-12',
  ],
  [
    'jira-cloud',
    'https://a.example.com/jira/software/projects/S/boards/1?selectedIssue=S-4',
    'https://a.example.com',
    'S-4',
  ],
  ['jira-dc', 'https://example.com/jira/projects/SHOP/issues/SHOP-7', 'https://example.com/jira', 'SHOP-7'],
  [
    'azure',
    'https://example.com/acme/Web Shop/_workitems/edit/481/',
    'https://example.com/acme/Web%20Shop',
    '481',
  ],
  [
    'azure',
    'https://example.com/tfs/Main/Shop/_boards/board/t/A?workitem=9',
    'https://example.com/tfs/Main/Shop',
    '9',
  ],
  ['github', 'https://example.com/acme/shop/issues/7#issuecomment-1', 'https://example.com/acme/shop', '7'],
  ['github', 'https://example.com/acme/shop.git', 'https://example.com/acme/shop', undefined],
])('%s: reads the tracker and the ticket in %s', (service, typed, address, ticket) => {
  expect([readAddress(service, typed), ticketNamed(typed, { service })]).toEqual([address, ticket]);
});

it.each([
  ['jira-dc', 'http://jira.example.com', /https address/],
  ['jira-dc', 'https://me:secret@example.com', /without a user name/],
  ['jira-dc', 'file:///etc', /address of the site/],
  ['jira-cloud', 'our jira', /address of the site/],
  ['azure', 'https://example.com/acme', /address of the project/],
  ['github', 'https://example.com/acme', /address of the repository/],
])('%s: refuses the address %s', (service, typed, message) => {
  expect(() => readAddress(service, typed)).toThrow(message);
});

it.each([
  ['https://example.com/Jira/rest/api', true],
  ['https://example.com/jira-other', false],
  ['https://example.com/jira/../other', false],
  ['https://example.com/jira/%2e%2e/other', false],
  ['http://example.com/jira/', false],
  ['https://example.com:8443/jira/', false],
  ['https://example.com.example.org/jira/', false],
  ['https://example.com@example.org/jira/', false],
])('whether %s is within a tracker: %s', (link, within) => {
  expect(isWithin(link, 'https://example.com/jira')).toBe(within);
});

it('tells links to tickets from stories that hold a link, and reads the link of a list', () => {
  const link = 'https://example.com/browse/SHOP-1';
  const pastes = [` ${link}\n${link}2\n`, `See ${link}`, 'https://example.com/about', ''];
  expect(pastes.map(isTicketLinks)).toEqual([true, false, false, false]);
  const query = (service, url) => queryInLink(new URL(url, 'https://example.com'), { service });
  expect(query('jira-dc', '/issues/?jql=project%20%3D%20SHOP')).toBe('project = SHOP');
  expect(query('jira-cloud', '/issues/?filter=10')).toBe('filter = 10');
  expect(query('github', '/acme/shop/issues?q=label%3Astory')).toBe('label:story');
});
