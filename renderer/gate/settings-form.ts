import type { GateSettings } from '../../shared/lock/settings';

/** The gate's settings as they are typed. */
export interface SettingsForm {
  strict: boolean;
  runnerTags: string;
  pendingTag: string;
  specs: string;
  steps: string;
  neutral: string;
  prose: string[];
}

export function formOf({ strict, runnerTags, pendingTag, paths }: GateSettings): SettingsForm {
  return {
    strict,
    runnerTags: runnerTags.join(' '),
    pendingTag: pendingTag ?? '',
    specs: paths.specs.join('\n'),
    steps: paths.steps.join('\n'),
    neutral: paths.neutral.join('\n'),
    prose: paths.prose,
  };
}

const asTag = (word: string): string => (word.startsWith('@') ? word : `@${word}`);
const lines = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

export function settingsOf({
  strict,
  runnerTags,
  pendingTag,
  specs,
  steps,
  neutral,
  prose,
}: SettingsForm): GateSettings {
  return {
    strict,
    runnerTags: [...new Set(runnerTags.match(/[^\s,]+/g)?.map(asTag))],
    pendingTag: pendingTag.trim() ? asTag(pendingTag.trim()) : null,
    paths: { specs: lines(specs), steps: lines(steps), neutral: lines(neutral), prose },
  };
}
