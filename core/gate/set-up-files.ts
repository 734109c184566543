// Where the hooks and jobs stand, from the top of the repository. The agents' files are in shared/hooks/agents.ts.
export const GITHUB_WORKFLOWS = '.github/workflows';
export const GITLAB_FILE = '.gitlab-ci.yml';
export const PRE_COMMIT_FILE = '.pre-commit-config.yaml';
export const PRETTIER_IGNORE = '.prettierignore';
/** This one stands at the workspace's root, and in its specs folder. */
export const ATTRIBUTES_FILE = '.gitattributes';
export const LEFTHOOK_FILES = ['yml', 'yaml', 'json', 'toml'].flatMap((extension) =>
  ['lefthook', '.lefthook', '.config/lefthook'].map((name) => `${name}.${extension}`),
);
