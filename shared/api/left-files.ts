import type { LeftFile } from './sharing';

const NAMED = 5;

export function someFiles(files: { file: string }[]): string {
  const named = files.slice(0, NAMED).map(({ file }) => file);
  return named.join(', ') + (files.length > NAMED ? ` and ${files.length - NAMED} more` : '');
}

/** A sentence for each cause. */
export function describeLeft(left: LeftFile[]): string[] {
  const causes: Record<LeftFile['cause'], (files: string) => string> = {
    mixed: (files) => `Besides what the app wrote, there are other edits in ${files}.`,
    ignored: (files) => `Git is set to ignore ${files}.`,
  };
  return Object.entries(causes).flatMap(([cause, describe]) => {
    const files = left.filter((each) => each.cause === cause);
    return files.length > 0 ? describe(someFiles(files)) : [];
  });
}
