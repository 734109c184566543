import { z } from 'zod';
import { Failure } from '../contract/failure';
import { keysOf } from '../contract/registry';
import { urlIfAny } from '../sharing/address';
import type { Ticket } from '../story/ticket';

interface Service {
  name: string;
  /** The format of its exports, and the name that a connection has unless it is given another. */
  product: 'jira' | 'azure' | 'github';
  addressOf: string;
  address: string;
  token: string;
  queryLanguage: string;
  query: string;
}

const JIRA = {
  product: 'jira',
  addressOf: 'site',
  queryLanguage: 'JQL',
  query: 'project = SHOP AND statusCategory = "To Do"',
} as const;

export const SERVICES = {
  'jira-cloud': {
    ...JIRA,
    name: 'Jira Cloud',
    address: 'https://example.atlassian.net',
    token: 'An API token without scopes, from the security settings of your Atlassian account.',
  },
  'jira-dc': {
    ...JIRA,
    name: 'Jira Data Center',
    address: 'https://jira.example.com',
    token: 'A personal access token, from your profile in Jira.',
  },
  azure: {
    name: 'Azure DevOps',
    product: 'azure',
    addressOf: 'project',
    address: 'https://dev.azure.com/organization/project',
    token: 'A personal access token with the scope Work Items (Read & write).',
    queryLanguage: 'WIQL',
    query: "[System.WorkItemType] = 'User Story' AND [System.State] = 'New'",
  },
  github: {
    name: 'GitHub',
    product: 'github',
    addressOf: 'repository',
    address: 'https://github.com/owner/repository',
    token: 'A personal access token that can read and write this repository’s issues.',
    queryLanguage: 'search filters',
    query: 'is:open label:story',
  },
} satisfies Record<string, Service>;

export const serviceSchema = z.enum(keysOf(SERVICES));
export type ServiceName = z.infer<typeof serviceSchema>;

export const connectionNameSchema = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,29}$/, 'a name is up to 30 lower-case letters, digits and hyphens');

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

export function parseUrl(text: string, base?: string | URL): URL | undefined {
  const url = urlIfAny(text, base);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

function isFitForToken(url: URL | undefined): boolean {
  return Boolean(url && (url.protocol === 'https:' || isLoopback(url)) && !url.username && !url.password);
}

/** A tracker in the user's own settings. Its token is kept apart. */
export const connectionSchema = z.object({
  name: connectionNameSchema,
  service: serviceSchema,
  address: z.string().refine((text) => isFitForToken(parseUrl(text)), 'expected an https address'),
  /** Jira Cloud takes a token only together with its account's address. */
  email: z.string().optional(),
});
export type Connection = z.infer<typeof connectionSchema>;

export function tokenVariable({ name }: Pick<Connection, 'name'>): string {
  return `AMIGOS_TOKEN_${name.toUpperCase().replaceAll('-', '_')}`;
}

/** The part of a page's path that names the site, project or repository. */
function homePath(service: ServiceName, { hostname, pathname }: URL): string[] | undefined {
  const parts = pathname.split('/').filter(Boolean);
  const before = (page: RegExp): string[] => {
    const at = parts.findIndex((part) => page.test(part));
    return at < 0 ? parts : parts.slice(0, at);
  };
  if (service === 'jira-cloud') return [];
  if (service === 'jira-dc') return before(/^(?:browse|secure|projects|issues|rest)$/);
  if (service === 'github') {
    const [owner, repository] = parts;
    return owner && repository ? [owner, repository.replace(/\.git$/, '')] : undefined;
  }
  const project = before(/^_/);
  return project.length >= (hostname.endsWith('.visualstudio.com') ? 1 : 2) ? project : undefined;
}

/** The address of a tracker, from the address of any of its pages. */
export function readAddress(service: ServiceName, typed: string): string {
  const { address, addressOf } = SERVICES[service];
  const url = parseUrl(typed.includes('://') ? typed : `https://${typed}`);
  const path = url && homePath(service, url);
  if (!url || !path)
    throw new Failure('invalid-input', `Give the address of the ${addressOf}, such as ${address}.`);
  if (!isFitForToken(url))
    throw new Failure(
      'invalid-input',
      'Give an https address without a user name or password. Over http, the token would travel unprotected.',
    );
  return [url.origin, ...path].join('/');
}

/** Within it, no two tickets have one id. An Azure DevOps work item keeps its id when it changes projects. */
export function siteOf({ service, address }: Connection): string {
  return service === 'azure' ? address.replace(/\/[^/]*$/, '') : address;
}

/** Whether `link` is `home`, or a page below it. */
export function isWithin(link: string | URL, home: string): boolean {
  const [url, base] = [parseUrl(String(link)), parseUrl(home)];
  const folder = ({ pathname }: URL): string => pathname.toLowerCase().replace(/\/?$/, '/');
  if (!url || !base || url.username || url.password) return false;
  return url.origin === base.origin && folder(url).startsWith(folder(base));
}

/** A story comes from a repository, so its ticket only ever chooses among the user's own connections. */
export function connectionFor<C extends Connection>({ site }: Ticket, connections: C[]): C | undefined {
  return connections.find((connection) => siteOf(connection).toLowerCase() === site.toLowerCase());
}
