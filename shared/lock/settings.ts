/** The settings that an approver signs. They stand under `gate` in the workspace's settings file. */
export interface GateSettings {
  /** Every feature file must belong to a story. */
  strict: boolean;
  /** Tags, with their @, that anyone may add to a locked scenario. */
  runnerTags: string[];
  /** Exported on new and changed scenarios. Anyone may remove it. */
  pendingTag: string | null;
  /** Globs for `verify --kind`. A file that is in none of the groups is production code. */
  paths: { specs: string[]; steps: string[]; neutral: string[] };
}

export const DEFAULT_GATE_SETTINGS: GateSettings = {
  strict: false,
  runnerTags: [],
  pendingTag: null,
  paths: {
    specs: ['**/*.feature'],
    steps: [
      '**/{step_definitions,step-definitions,stepdefinitions,StepDefinitions,stepdefs,steps,Steps}/**',
      '**/*{Steps,StepDefs,StepDefinitions,_steps,-steps,.steps}.*',
      '**/features/support/**',
      '**/{Behat,behat}/**',
      '**/{cucumber,behat}.{js,cjs,mjs,json,yml,yaml,properties}',
      '**/{behave.ini,.behaverc,conftest.py,junit-platform.properties}',
    ],
    neutral: ['**/*.md'],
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
