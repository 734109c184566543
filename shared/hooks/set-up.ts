export const LAYERS = ['git', 'claude', 'github', 'gitlab', 'merge'] as const;
export type Layer = (typeof LAYERS)[number];

export const LAYER_NAMES: Record<Layer, string> = {
  git: 'Git pre-commit hook',
  claude: 'Claude Code hook',
  github: 'GitHub Actions job',
  gitlab: 'GitLab CI job',
  merge: 'Git merge driver',
};

/** The script that every layer runs. It stands in the specs folder. */
export const GATE_SCRIPT = 'gate.cjs';

export interface SetUpChange {
  /** Relative to the top of the repository. */
  file: string;
  layer: Layer | 'script';
  action: 'create' | 'update' | 'delete' | 'move';
  /** Where a moved file goes. */
  to?: string;
  /** Left out for the script, which is too long to show. Of git's configuration, only the settings that change. */
  before?: string;
  after?: string;
}

export interface SetUp {
  changes: SetUpChange[];
  /** What is left for a person to do. */
  notices: string[];
}

/** Nothing, where only git's own folder changed. */
export function commitNotice(changes: SetUpChange[]): string[] {
  const isShared = changes.some(({ file }) => !/(^|\/)\.git\//.test(file));
  return isShared ? ['Commit the files, so that the team and CI have them.'] : [];
}

export interface HookStatus {
  installed: Layer[];
  /** What installing would set up, given no choice. */
  suggested: Layer[];
  /** The installed layers that are from another version, or only partly there. */
  behind: Layer[];
  /** The script is missing or is not this version's, or a layer is behind. */
  outdated: boolean;
}
