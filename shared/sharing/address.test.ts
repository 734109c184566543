import { expect, it } from 'vitest';
import { readAddress } from './address';
import { printedLink, pullRequestPage } from './pull-request';

const GITHUB = 'https://github.com/acme/shop.git';
const AZURE = 'https://dev.azure.com/acme/Big%20Shop/_git/shop';

it.each([
  [GITHUB, GITHUB],
  ['https://github.com/acme/shop/', GITHUB],
  ['https://www.GitHub.com/acme/shop/blob/main/README.md?plain=1#L3', GITHUB],
  ['github.com/acme/shop/pull/12/files', GITHUB],
  [`\uFEFF $ git clone "${GITHUB}"\r\n`, GITHUB],
  ['<https://github.com/acme/shop>.', GITHUB],
  ['git@github.com:acme/shop.git', 'git@github.com:acme/shop.git'],
  ['ssh://git@git.example:7999/acme/shop.git', 'ssh://git@git.example:7999/acme/shop.git'],
  ['https://gitlab.com/acme/web/shop/-/merge_requests/3', 'https://gitlab.com/acme/web/shop.git'],
  ['https://ada@bitbucket.org/acme/shop/src/main/', 'https://ada@bitbucket.org/acme/shop.git'],
  [`${AZURE}/pullrequest/4?_a=files`, AZURE],
  ['https://dev.azure.com/acme/Big Shop/_git/shop?path=/specs', AZURE],
  ['https://git.example/projects/ACME/repos/shop/browse', 'https://git.example/scm/acme/shop.git'],
  ['git.example:8443/acme/shop/tree/main/specs', 'https://git.example:8443/acme/shop'],
  ['http://127.0.0.1:8080/shop.git', 'http://127.0.0.1:8080/shop.git'],
])('reads %j', (pasted, clone) => {
  expect(readAddress(pasted)).toMatchObject({ clone, name: 'shop' });
});

it.each([
  ...[
    '',
    'shop',
    '--upload-pack=x',
    '-u git@git.example:shop.git',
    'ext::anything',
    'helper::https://git.example/shop',
    'helper://git.example/shop',
    'ssh://-oOption=x/shop',
    'ssh://-user@git.example/shop',
    'git@-host:shop.git',
    'git@git.example:-shop',
    `${GITHUB} --template=x`,
    `${GITHUB}\n${GITHUB}`,
  ].map((pasted) => [pasted, 'not a repository’s address']),
  ...[
    'file:///srv/shop.git',
    '/srv/shop.git',
    '../shop',
    './shop',
    '~/work/my shop',
    '"C:\\work\\shop"',
    'C:/work/shop',
    '\\\\server\\work\\shop',
  ].map((pasted) => [pasted, /folder’s path.*Open a folder.*amigos serve/]),
  ['https://ghp_0123456789@github.com/acme/shop', 'password or a token'],
  ['https://ada:secret@github.com/acme/shop', 'password or a token'],
  ['https://github.com/acme', 'not within a repository'],
  ['https://github.com/orgs/acme/projects/1', 'not within a repository'],
  ['https://dev.azure.com/acme/shop/_boards', 'not within a repository'],
  [GITHUB + 'x'.repeat(2000), 'at most 2000'],
])('refuses %j', (pasted, cause) => {
  expect(() => readAddress(pasted)).toThrow(cause);
});

it.each([
  ['..%2F..%2Fshop', 'shop'],
  ['.git', 'repository'],
  ['CON.git', 'CON-repository'],
])('makes a plain folder name of %s', (last, name) => {
  expect(readAddress(`https://git.example/acme/${last}`).name).toBe(name);
});

const proposed = { branch: 'specs-a', base: 'main', title: 'A & B', summary: '- #1' };
const pageOf = (remote: string, printed?: string, fields = {}) =>
  pullRequestPage({ ...proposed, ...fields }, readAddress(remote), printed);
const ON_GITHUB = 'acme/shop/compare/main...specs-a?quick_pull=1&title=A+%26+B&body=-+%231';

it.each([
  ['git@github.com:acme/shop.git', `https://github.com/${ON_GITHUB}`, 'all'],
  [
    'ssh://git@altssh.gitlab.com:443/acme/web/shop.git',
    'https://gitlab.com/acme/web/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=specs-a&merge_request%5Btarget_branch%5D=main&merge_request%5Btitle%5D=A+%26+B&merge_request%5Bdescription%5D=-+%231',
    'all',
  ],
  [
    'git@ssh.dev.azure.com:v3/acme/Big%20Shop/shop',
    `${AZURE}/pullrequestcreate?sourceRef=specs-a&targetRef=main`,
    'none',
  ],
  [
    'https://ada@bitbucket.org/acme/shop.git',
    'https://bitbucket.org/acme/shop/pull-requests/new?source=specs-a&dest=main',
    'none',
  ],
])('knows the page for a pull request of %s', (remote, url, holds) => {
  expect(pageOf(remote)).toEqual({ url, holds, isOwnHost: true });
});

it('takes the link that another host printed, and trusts it only on that host', () => {
  const own = 'git@git.example:acme/shop.git';
  const said = (link: string) =>
    printedLink(`remote: See https://git.example/rules\nremote:   ${link}   \nTo x`);
  expect(pageOf(own, said('https://git.example/acme/shop/pull/new/specs-a'))?.url).toBe(
    `https://git.example/${ON_GITHUB}`,
  );
  const url = 'https://other.example/pulls/new';
  expect(pageOf(own, said(url))).toEqual({ url, holds: 'none', isOwnHost: false });
  expect(pageOf(own, said('file:///pull'))).toBeNull();
});

it('cuts a long summary at a line, and says so', () => {
  const page = pageOf(GITHUB, undefined, { summary: '- Größe\n'.repeat(500) });
  expect(page?.holds).toBe('part');
  expect(page?.url.length).toBeLessThanOrEqual(2000);
  expect(new URL(page?.url ?? '').searchParams.get('body')).toMatch(/^(- Größe\n)+\n\(Cut short/);
});
