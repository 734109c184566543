import { isWithin, parseUrl, SERVICES, siteOf, type Connection, type ServiceName } from './connection';

const JIRA_KEY = /^[A-Z][A-Z\d_]*-\d+$/i;

const TICKET_IN_LINK = {
  jira: ({ pathname, searchParams }: URL) =>
    [searchParams.get('selectedIssue'), /\/(?:browse|issues)\/([^/]+)/.exec(pathname)?.[1]]
      .find((key) => JIRA_KEY.test(key ?? ''))
      ?.toUpperCase(),
  azure: ({ pathname, search }: URL) =>
    /\/_workitems\/edit\/(\d+)/i.exec(pathname)?.[1] ??
    (pathname.includes('/_') ? /[?&](?:workitem|id)=(\d+)(?:&|$)/.exec(search)?.[1] : undefined),
  github: ({ pathname }: URL) => /\/issues\/(\d+)(?:\/|$)/.exec(pathname)?.[1],
};

const TICKET_BY_NAME = {
  jira: (word: string) => JIRA_KEY.exec(word)?.[0].toUpperCase(),
  azure: (word: string) => /^(?:AB[-#]|#)?(\d+)$/i.exec(word)?.[1],
  github: (word: string) => /^(?:GH-|#)?(\d+)$/i.exec(word)?.[1],
};

export function wordsOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** Whether a paste is nothing but links to tickets, of any tracker. */
export function isTicketLinks(text: string): boolean {
  const urls = wordsOf(text).map((word) => parseUrl(word));
  return (
    urls.length > 0 && urls.every((url) => url && Object.values(TICKET_IN_LINK).some((read) => read(url)))
  );
}

/** The kind of tracker that a ticket's link looks like. */
export function serviceAt(link: string): ServiceName {
  const url = parseUrl(link);
  if (url && TICKET_IN_LINK.azure(url)) return 'azure';
  if (url && TICKET_IN_LINK.github(url)) return 'github';
  return !url || url.hostname.endsWith('.atlassian.net') ? 'jira-cloud' : 'jira-dc';
}

/** The connection that a link leads into. Of one organization's projects, the link's own comes first. */
export function connectionAt<C extends Connection>(link: string, connections: C[]): C | undefined {
  return (
    connections.find(({ address }) => isWithin(link, address)) ??
    connections.find((connection) => isWithin(link, siteOf(connection)))
  );
}

/** What to ask the tracker for, given a ticket's link or its key. */
export function ticketNamed(word: string, { service }: Connection): string | undefined {
  const { product } = SERVICES[service];
  const url = parseUrl(word);
  return url ? TICKET_IN_LINK[product](url) : TICKET_BY_NAME[product](word);
}

/** The query behind the link to a list of tickets. For a saved query of Azure DevOps, that is its id. */
export function queryInLink({ pathname, searchParams }: URL, { service }: Connection): string | undefined {
  const { product } = SERVICES[service];
  if (product === 'azure') return /\/_queries\/query(?:-edit)?\/([\da-f-]{36})/i.exec(pathname)?.[1];
  if (product === 'github')
    return /\/issues\/?$/.test(pathname) ? searchParams.get('q') || 'is:open' : undefined;
  const filter = /^\d+$/.exec(searchParams.get('filter') ?? '')?.[0];
  return searchParams.get('jql') || (filter && `filter = ${filter}`);
}
