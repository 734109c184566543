import { urlIfAny, type GitHost, type RepositoryAddress } from './address';

export interface Proposed {
  branch: string;
  base: string;
  title: string;
  /** Markdown. */
  summary: string;
}

export interface PullRequestPage {
  url: string;
  /** How much of the summary the page fills in by itself. */
  holds: 'all' | 'part' | 'none';
  /** It is on the remote's own host, so it may be opened unasked. */
  isOwnHost: boolean;
}

export interface PullRequest extends Proposed {
  page: PullRequestPage | null;
}

// Windows hands no longer address to a browser.
const LONGEST_URL = 2000;
const CUT = '\n\n(Cut short. The approvals in this branch have the rest.)';

const query = (fields: Record<string, string>): string => new URLSearchParams(fields).toString();
const inPath = (branch: string): string => branch.split('/').map(encodeURIComponent).join('/');

const PAGES: Record<GitHost, (proposed: Proposed) => string> = {
  github: ({ base, branch, title, summary }) =>
    `compare/${inPath(base)}...${inPath(branch)}?${query({ quick_pull: '1', title, body: summary })}`,
  gitlab: ({ base, branch, title, summary }) =>
    `-/merge_requests/new?${query({
      'merge_request[source_branch]': branch,
      'merge_request[target_branch]': base,
      'merge_request[title]': title,
      'merge_request[description]': summary,
    })}`,
  azure: ({ base, branch }) => `pullrequestcreate?${query({ sourceRef: branch, targetRef: base })}`,
  bitbucket: ({ base, branch }) => `pull-requests/new?${query({ source: branch, dest: base })}`,
};

function pageOn(host: GitHost, web: string, proposed: Proposed): Omit<PullRequestPage, 'isOwnHost'> {
  const title = [...proposed.title].slice(0, 100).join('');
  const urlWith = (summary: string): string => `${web}/${PAGES[host]({ ...proposed, title, summary })}`;
  const whole = urlWith(proposed.summary);
  if (host === 'azure' || host === 'bitbucket') return { url: whole, holds: 'none' };
  if (whole.length <= LONGEST_URL) return { url: whole, holds: 'all' };
  let kept = '';
  for (const line of proposed.summary.split('\n')) {
    if (urlWith(kept + line + CUT).length > LONGEST_URL) break;
    kept += `${line}\n`;
  }
  return kept ? { url: urlWith(kept.trimEnd() + CUT), holds: 'part' } : { url: urlWith(''), holds: 'none' };
}

/** The link to a pull request among what a remote said after a push. */
export function printedLink(said: string): string | undefined {
  const links = [...said.matchAll(/^remote:.*?(https:\/\/[^\s\p{Cc}]+)/gmu)].map(([, link = '']) => link);
  return links.find((link) => urlIfAny(link)?.username === '' && /pull|merge|compare|review/i.test(link));
}

/** The page that makes a pull request: that of a known host, or else the one that the remote named. */
export function pullRequestPage(
  proposed: Proposed,
  remote?: RepositoryAddress,
  printed?: string,
): PullRequestPage | null {
  if (remote?.host) return { ...pageOn(remote.host, remote.web, proposed), isOwnHost: true };
  if (!printed) return null;
  const isOwnHost = remote !== undefined && new URL(printed).hostname === new URL(remote.web).hostname;
  // A company's own GitHub or GitLab is known by the link that it prints.
  const [, web, page] = /^([^?#]*?)\/(pull\/new\/|-\/merge_requests\/new\?)/.exec(printed) ?? [];
  if (!web) return { url: printed, holds: 'none', isOwnHost };
  return { ...pageOn(page === 'pull/new/' ? 'github' : 'gitlab', web, proposed), isOwnHost };
}
