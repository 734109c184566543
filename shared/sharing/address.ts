import { Failure } from '../contract/failure';

export type GitHost = 'github' | 'gitlab' | 'azure' | 'bitbucket';

export interface RepositoryAddress {
  /** What git is given: an http, https or ssh address, and never an option, a path or a transport helper. */
  clone: string;
  /** A name for its folder. */
  name: string;
  /** Its home page. For an ssh address on an unknown host, this is a guess. */
  web: string;
  /** Known for the public services only. */
  host?: GitHost;
  isSsh: boolean;
  /** The rest of a pasted page's path, such as `tree/main/billing`. */
  page: string;
}

const LONGEST = 2000;
const EXAMPLE = 'such as https://github.com/team/product or git@github.com:team/product.git';
const SERVICES: [RegExp, GitHost, string][] = [
  [/^(www\.|ssh\.)?github\.com$/, 'github', 'github.com'],
  [/^(www\.|altssh\.)?gitlab\.com$/, 'gitlab', 'gitlab.com'],
  [/^(www\.|altssh\.)?bitbucket\.org$/, 'bitbucket', 'bitbucket.org'],
  [/^(ssh\.)?dev\.azure\.com$|\.visualstudio\.com$/, 'azure', 'dev.azure.com'],
];
/** Where a repository's path ends and one of its pages begins, on a company's own server. */
const PAGES =
  /^(tree|blob|src|raw|commits?|branches|tags|releases|compare|pulls?|merge_requests|issues|wiki|actions|settings)$/;
const SCP_LIKE = /^(?:(\w[\w.+-]*)@)?(\w[\w.-]+):(?!\/\/)([\w~/][\w~/.%+-]*)$/;
const FOLDER = /^(?:[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|file:\/)/i;
// GitHub and GitLab also take a token in a user's place.
const SECRET = /(?::.*|^(?:gh[pousr]_|github_pat_|glpat-).*)@/;
// Neither a user nor a host may start with a dash, which ssh would take for an option.
const AUTHORITY = /^(\w[\w.%+-]*@)?(\w[\w.-]*|\[[\da-f:]+\])(:\d+)?$/i;

function refuse(cause: string): never {
  throw new Failure('invalid-address', cause);
}

const notAnAddress = (): never =>
  refuse(`This is not a repository’s address. Paste an https or ssh one, ${EXAMPLE}.`);

/** Without what is copied along: the command before it, quotation marks, and the full stop of a sentence. */
function bare(pasted: string): string {
  return pasted
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^(\$\s+)?git\s+clone\s+/, '')
    .replace(/^[<"'`“‘(]+|[>"'`”’).,;]+$/g, '');
}

// Older versions of Electron lack URL.parse.
export function urlIfAny(text: string, base?: string | URL): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

function urlOf(text: string): { url: URL; scpLike: boolean } {
  // A colon and a number after a bare host name is a port, as a browser's address bar shows it.
  const [, user, server, place] = (!/^[\w.-]+:\d+\//.test(text) && SCP_LIKE.exec(text)) || [];
  if (server && !user && !server.includes('.') && !place?.endsWith('.git')) notAnAddress();
  const full = server
    ? `ssh://${user ? `${user}@` : ''}${server}/${place}`
    : /^\w[\w-]*(\.[\w-]+)+(:\d+)?\//.test(text)
      ? `https://${text}`
      : text;
  const [, authority = ''] = /^(?:https?|ssh):\/\/([^/?#]*)/i.exec(full) ?? notAnAddress();
  if (SECRET.test(authority))
    refuse(
      'This address holds a password or a token, which git would keep in a plain file. Paste it without.',
    );
  if (!AUTHORITY.test(authority) || /[\p{Cc}\\]|\s\S*:\/\/|\s-/u.test(full)) notAnAddress();
  // Only Azure DevOps has spaces in its names, and a browser may show them as such.
  if (/\s/.test(full) && !full.includes('/_git/')) notAnAddress();
  return { url: urlIfAny(full) ?? notAnAddress(), scpLike: Boolean(server) };
}

/** How many parts of a web address's path name the repository. */
function lengthOfRepository(parts: string[], host?: GitHost): number {
  if (host === 'github' || host === 'bitbucket') return 2;
  if (parts.includes('_git')) return parts.indexOf('_git') + 2;
  if (parts.includes('-')) return parts.indexOf('-');
  const named = parts.findIndex((part) => part.endsWith('.git'));
  const page = parts.findIndex((part, at) => at >= 2 && PAGES.test(part));
  return named >= 0 ? named + 1 : page >= 0 ? page : parts.length;
}

/** Bitbucket Data Center shows a repository at one path, and serves it at another. */
function servedAt(parts: string[]): string[] | undefined {
  const at = parts.findIndex(
    (part, index) => /^(projects|users)$/.test(part) && parts[index + 2] === 'repos',
  );
  const [kind, owner, , name] = at < 0 ? [] : parts.slice(at);
  if (!owner || !name) return undefined;
  return [...parts.slice(0, at), 'scm', kind === 'users' ? `~${owner}` : owner.toLowerCase(), `${name}.git`];
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function folderName(part: string): string {
  const name = decoded(part)
    .replace(/\.git$/, '')
    .replace(/[^\p{L}\p{N}._ -]+/gu, '-')
    .slice(0, 100)
    .replace(/^[. -]+|[. ]+$/g, '');
  return /^(|con|prn|aux|nul|com\d|lpt\d)$/i.test(name) ? `${name}-repository`.replace(/^-/, '') : name;
}

/** Reads a repository's address as people copy it: from the Clone button, a chat, or any page within the repository. */
export function readAddress(pasted: string): RepositoryAddress {
  if (pasted.length > LONGEST) refuse(`An address has at most ${LONGEST} characters.`);
  const text = bare(pasted);
  if (FOLDER.test(text))
    refuse(
      'This is a folder’s path, and a folder needs no joining. Choose “Open a folder…” in the desktop app, or run “amigos serve” in it.',
    );
  const { url, scpLike } = urlOf(text);
  const isSsh = url.protocol === 'ssh:';
  const [, host, site] = SERVICES.find(([pattern]) => pattern.test(url.hostname.toLowerCase())) ?? [];
  const all = url.pathname.split('/').filter(Boolean);
  const length = isSsh ? all.length : lengthOfRepository(all, host);
  const parts = (!isSsh && !host && servedAt(all)) || all.slice(0, length);
  const isOtherPage =
    !isSsh && (host === 'azure' ? !all.includes('_git') : host && /^(orgs|groups|users)$/.test(all[0] ?? ''));
  if (all.length < Math.max(length, host ? 2 : 1) || parts.length === 0 || isOtherPage)
    refuse('This page is not within a repository. Open the repository itself, and copy that address.');

  const [, organisation, project, repository] = parts;
  const path = isSsh && host === 'azure' ? `${organisation}/${project}/_git/${repository}` : parts.join('/');
  const server = host === 'azure' && !isSsh ? url.host : (site ?? (isSsh ? url.hostname : url.host));
  const scheme = isSsh || host ? 'https:' : url.protocol;
  // GitLab answers an address without the ending by a redirect, which git warns of at every fetch.
  const ending = host && host !== 'azure' && !path.endsWith('.git') ? '.git' : '';
  const user = url.username && `${url.username}@`;
  return {
    clone: isSsh ? (scpLike ? text : url.href) : `${scheme}//${user}${server}/${path}${ending}`,
    name: folderName(parts.at(-1) ?? ''),
    web: `${scheme}//${server}/${path.replace(/\.git$/, '')}`,
    host,
    isSsh,
    page: decoded([...all.slice(length), url.searchParams.get('path') ?? ''].join('/')),
  };
}

/** For an address that may be none, such as a remote that is a folder. A password in it is left out. */
export function addressIfAny(text: string): RepositoryAddress | undefined {
  try {
    return readAddress(text.replace(/^(https?:\/\/)[^/]*@/, '$1'));
  } catch {
    return undefined;
  }
}
