/** The settings that an approver signs. They stand under `gate` in the workspace's settings file. */
export interface GateSettings {
  /** Every feature file must belong to a story. */
  strict: boolean;
  /** Tags, with their @, that anyone may add to a locked scenario. */
  runnerTags: string[];
  /** Exported on new and changed scenarios. Anyone may remove it. */
  pendingTag: string | null;
  /**
   * The first three are globs for `verify --kind`: a file that is in none of them is production code.
   * In the feature files that `prose` matches, the description and the rules are held too.
   * It stands here because the gate script of 0.1.0 refuses a new setting, but not a new group.
   */
  paths: { specs: string[]; steps: string[]; neutral: string[]; prose: string[] };
}

export const EVERY_FEATURE = '**/*.feature';

/** What a new workspace states. An older one keeps the defaults. */
export const NEW_WORKSPACE_GATE = { paths: { prose: [EVERY_FEATURE] } };

export const DEFAULT_GATE_SETTINGS: GateSettings = {
  strict: false,
  runnerTags: [],
  pendingTag: null,
  paths: {
    specs: [EVERY_FEATURE],
    steps: [
      '**/{step_definitions,step-definitions,stepdefinitions,StepDefinitions,stepdefs,steps,Steps}/**',
      '**/*{Steps,StepDefs,StepDefinitions,_steps,-steps,.steps}.*',
      '**/features/support/**',
      '**/{Behat,behat}/**',
      '**/{cucumber,behat}.{js,cjs,mjs,json,yml,yaml,properties}',
      '**/{behave.ini,.behaverc,conftest.py,junit-platform.properties}',
    ],
    neutral: ['**/*.md'],
    prose: [],
  },
};

const TAG_PATTERN = /^@[^\s@]+$/;

function isListOf(value: unknown, pattern: RegExp): boolean {
  return Array.isArray(value) && value.every((entry) => typeof entry === 'string' && pattern.test(entry));
}

/** What is wrong with these settings, if anything. Checked by hand, because the hook cannot afford to load zod. */
export function settingsFault({
  strict,
  runnerTags,
  pendingTag,
  paths,
  ...rest
}: GateSettings): string | undefined {
  const [unknown] = Object.keys(rest);
  if (unknown) return `${unknown} is no setting. There are strict, runnerTags, pendingTag and paths.`;
  if (typeof strict !== 'boolean') return 'strict must be true or false.';
  if (!isListOf(runnerTags, TAG_PATTERN))
    return 'runnerTags must be a list of tags, such as ["@javascript"].';
  if (pendingTag !== null && !isListOf([pendingTag], TAG_PATTERN))
    return 'pendingTag must be a tag, such as "@wip", or null.';
  if (pendingTag && runnerTags.includes(pendingTag))
    return `pendingTag ${pendingTag} cannot also be a runner tag, which anyone may add.`;
  const group = Object.entries(paths).find(([, globs]) => !isListOf(globs, /\S/));
  return group && `paths.${group[0]} must be a list of globs.`;
}
