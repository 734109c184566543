import { z } from 'zod';
import { command, noInput } from '../contract/command';
import type { PullRequest } from '../sharing/pull-request';

export interface ChangedFile {
  file: string;
  change: 'added' | 'changed' | 'removed' | 'conflicted';
  /** What it is in the owner's words, such as “Story: Renew a loan”. */
  label: string;
}

/** A file that the app wrote and cannot commit: it holds other edits too, or git ignores it. */
export interface LeftFile {
  file: string;
  cause: 'mixed' | 'ignored';
}

export interface Switched {
  message: string;
  /** The commits of its remote branch that the checkout still lacks. */
  behind: number;
}

/** How a branch stands that the app made because `base` refused a push. */
export interface Review {
  base: string;
  /** `gone`: the remote has dropped the branch, and `base` does not hold its changes. */
  stage: 'waiting' | 'merged' | 'gone';
}

export interface Shared {
  message: string;
  /** Set when this push made a branch for review. */
  pullRequest?: PullRequest;
}

export interface Committed {
  message: string;
  /** The same without the branch's name, since sharing may move the commit to another. */
  withoutBranch: string;
}

export interface CloneProgress {
  step: string;
  percent?: number;
}

export interface Cloned {
  folder: string;
  /** It had been cloned there before. */
  wasThere: boolean;
  /** Its workspaces, from its top. When one is plainly meant, only that. */
  workspaces: string[];
}

export interface Checkout {
  state: 'ready';
  /** Null when no branch is checked out. */
  branch: string | null;
  /** Local and fetched branches by their short name, most recent first. */
  branches: string[];
  remote: string | null;
  /** The branch is on the remote. */
  published: boolean;
  ahead: number;
  behind: number;
  /** The workspace's own files, and those that the app set up in the repository. */
  changes: ChangedFile[];
  left: LeftFile[];
  /** Why the last background fetch failed. */
  fetchFailure: string | null;
  review?: Review;
}

export type GitStatus = Checkout | { state: 'no-git' | 'no-repository'; message: string };

const branch = z.string().trim().min(1, 'needs a name');

interface Done {
  message: string;
}

export const sharingCommands = {
  'git.status': command<GitStatus>(
    'anyone',
    'Says what is not yet shared, and how the branch stands to its remote.',
  )(noInput),
  /** With `branch`, on a new branch of that name. */
  'git.commit': command<Committed>(
    'person',
    'Commits the workspace’s changes and nothing else.',
  )(z.object({ message: z.string().trim().min(1, 'needs some text'), branch: branch.optional() })),
  'git.fetch': command<Done>('person', 'Fetches the remote’s branches.')(noInput),
  'git.pull': command<Done>('person', 'Merges the remote branch into the checkout.')(noInput),
  'git.push': command<Done>('person', 'Pushes the branch.')(noInput),
  'git.share': command<Shared>(
    'person',
    'Pushes the branch or, if the remote refuses that, a new one for a pull request.',
  )(noInput),
  'git.pullRequest': command<PullRequest | null>(
    'anyone',
    'Words a pull request for the pushed branch, and says where to make it.',
  )(noInput),
  'git.identify': command<Done>(
    'person',
    'Tells git who makes the commits in this repository.',
  )(
    z.object({
      name: z.string().trim().min(1, 'needs some text'),
      email: z
        .string()
        .trim()
        .regex(/^\S+@\S+$/, 'needs an @'),
    }),
  ),
  /** Null when the user chose no folder. */
  'git.clone': command<Cloned | null, CloneProgress>(
    'person',
    'Clones a team’s repository.',
  )(z.object({ address: z.string() })),
  'git.openClone': command<null>(
    'person',
    'Opens a workspace of the last clone, or sets one up if it has none.',
  )(z.object({ workspace: z.string().default('.') })),
  'git.switch': command<Switched>('person', 'Checks out a local or a remote branch.')(z.object({ branch })),
};
