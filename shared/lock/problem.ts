export const PROBLEM_TITLES = {
  changed: 'Changed without approval',
  removed: 'Removed without approval',
  'commented-out': 'Commented out',
  moved: 'Moved out of its place',
  duplicated: 'Duplicated',
  unapproved: 'Added without approval',
  orphaned: 'Points to no story',
  unparsable: 'Cannot be read as Gherkin',
  unlocked: 'Belongs to no story',
  damaged: 'Damaged or altered record',
  conflict: 'Amended twice in parallel',
  unsigned: 'Not signed by an approver',
  'rolled-back': 'Approval taken away',
  settings: 'Gate settings changed',
  'out-of-kind': 'Outside this kind of task',
} as const;
export type ProblemKind = keyof typeof PROBLEM_TITLES;

export interface Problem {
  kind: ProblemKind;
  file: string;
  line: number | null;
  story: string | null;
  scenario: string | null;
  message: string;
  /** What to do next. */
  fix: string;
  /** The approved and the present text, in Gherkin. */
  before?: string;
  after?: string;
  /** The signed action that settles it: `key settle`, `key sign STORY` or `key sign --record`. */
  remedy?: 'settle' | 'sign' | 'sign-record';
}

export const TASK_KINDS = ['implement', 'refactor', 'coverage', 'dsl'] as const;
export type TaskKind = (typeof TASK_KINDS)[number];

export interface ChangedFile {
  file: string;
  added: number;
  removed: number;
}

export interface Verdict {
  ok: boolean;
  /** How many scenarios are locked, and in how many stories. */
  scenarios: number;
  stories: number;
  /** The workspace has an approver, so approvals must be signed. */
  signed: boolean;
  problems: Problem[];
  notices: string[];
  /** With a base: step code that changed, which no hash covers. */
  review: ChangedFile[];
}
