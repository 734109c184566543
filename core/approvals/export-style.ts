import { z } from 'zod';
import type { Style } from '../../shared/lock/write/style';
import { lintConfigOf } from '../checks/lint-feature';
import type { Workspace } from '../workspace/workspace';

export const exportSettingsSchema = z.looseObject({ rules: z.boolean().default(true) });

const NAME_LENGTH = 60;
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const NAME_STYLES: Record<string, (words: string[]) => string> = {
  'kebab-case': (words) => words.join('-'),
  snake_case: (words) => words.join('_'),
  'Title Case': (words) => words.map(capitalised).join(' '),
  PascalCase: (words) => words.map(capitalised).join(''),
  camelCase: (words) => words.map((word, at) => (at === 0 ? word : capitalised(word))).join(''),
};

/** The layout that the settings and the repository's `.gherkin-lintrc` ask for. */
export function styleOf(workspace: Workspace): Style {
  const lint = lintConfigOf(workspace).rules;
  const indentation = z.record(z.string(), z.number().int().max(80)).safeParse(lint.get('indentation'));
  return {
    rules: workspace.section('export', exportSettingsSchema).rules,
    finalNewline: lint.get('new-line-at-eof') !== 'no',
    indentation: indentation.data,
  };
}

/** A file name for a title that is safe on every system, and that `isFree`. */
export function featureFileName(
  workspace: Workspace,
  title: string,
  isFree: (name: string) => boolean,
): string {
  const options = lintConfigOf(workspace).rules.get('file-name');
  const style = typeof options === 'object' ? String(options.style ?? 'PascalCase') : 'kebab-case';
  const plain = title
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+|['’]/giu, '')
    .normalize()
    .toLowerCase();
  const all = plain.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? ['story'];
  let words = all.filter((_, at) => at === 0 || all.slice(0, at + 1).join('-').length <= NAME_LENGTH);
  words = words.map((word) => [...word].slice(0, NAME_LENGTH).join(''));
  // gherkin-lint reads two capitals in a row as one word.
  if (/^(Pascal|camel)/.test(style)) words = words.filter((word) => !/^[a-z]$/.test(word));
  if (words.length === 0 || RESERVED.test(words.join(''))) words.push('story');
  for (let count = 1; ; count++) {
    const name = `${(NAME_STYLES[style] ?? String)(count > 1 ? [...words, String(count)] : words)}.feature`;
    if (isFree(name)) return name;
  }
}
