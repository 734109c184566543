export const LAYERS = ['git', 'claude', 'github', 'gitlab'] as const;
export type Layer = (typeof LAYERS)[number];

export const LAYER_NAMES: Record<Layer, string> = {
  git: 'Git pre-commit hook',
  claude: 'Claude Code hook',
  github: 'GitHub Actions job',
  gitlab: 'GitLab CI job',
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
  /** Left out for the script, which is not meant to be read. */
  before?: string;
  after?: string;
}

export interface SetUp {
  changes: SetUpChange[];
  /** What is left for a person to do. */
  notices: string[];
}

export const COMMIT_NOTICE = 'Commit the files, so that the team and CI have them.';

export interface HookStatus {
  installed: Layer[];
  /** What installing would set up, given no choice. */
  suggested: Layer[];
  /** The script is missing, or is not this version's. */
  outdated: boolean;
}
