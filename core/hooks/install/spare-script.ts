import path from 'node:path';
import { GATE_SCRIPT } from '../../../shared/hooks/set-up';
import { hasBlock, withBlock, withoutBlock } from '../../files/marked-block';
import { ATTRIBUTES_FILE, PRE_COMMIT_FILE, PRETTIER_IGNORE } from '../../gate/set-up-files';
import { readIfAny, rewrite, type HookTarget, type Step } from './target';

// The script's opening comments turn off Prettier, ESLint and Biome. This is what such comments cannot do.

/** Not the workspace's name, since the block moves with the specs folder. */
const ATTRIBUTES_BLOCK = 'amigos_script';

/** Files by which a tool shows that it will complain of the script's size, and what to do about it. */
const SIZE_CHECKS: { files: string[]; sign: RegExp; advice(script: string): string }[] = [
  {
    files: [PRE_COMMIT_FILE],
    sign: /check-added-large-files/,
    advice: (script) =>
      `${script} is over the 500 kB that pre-commit’s check-added-large-files allows unless told otherwise. Add it to that hook’s “exclude”, or commit it once with SKIP=check-added-large-files.`,
  },
  {
    files: ['biome.json', 'biome.jsonc'],
    sign: /\{/,
    advice: (script) =>
      `Biome skips ${script} for its size, and says so. To silence it, exclude the file under “files” in its configuration.`,
  },
];

// Where the specs folder is the workspace's root, that file is the merge driver's to write.
const attributesFiles = ({ git, folder, specs }: HookTarget): string[] =>
  git && specs !== '.' ? [path.posix.join(folder, specs, ATTRIBUTES_FILE)] : [];

/** Prettier reads only the one in the folder where it is run. */
const ignoreFiles = ({ folder }: HookTarget): string[] => [
  ...new Set([PRETTIER_IGNORE, path.posix.join(folder, PRETTIER_IGNORE)]),
];

function withLine(text: string, name: string, line: string): string {
  return hasBlock(text, name) && text.includes(line) ? text : withBlock(withoutBlock(text, name), name, line);
}

export function sizeNotices(target: HookTarget): string[] {
  const textOf = (file: string): string => readIfAny(target, path.join(target.top, file)) ?? '';
  return SIZE_CHECKS.filter(({ files, sign }) => files.map(textOf).some((text) => sign.test(text))).map(
    ({ advice }) => advice(target.script),
  );
}

/** Keeps git from changing the script's line endings, and Prettier from reading it where the team has an ignore file. */
export function spareScript(target: HookTarget): Step[] {
  const attributes = attributesFiles(target).flatMap((file) =>
    rewrite(target, file, (text) => withLine(text ?? '', ATTRIBUTES_BLOCK, `/${GATE_SCRIPT} text eol=lf`)),
  );
  const ignores = ignoreFiles(target).flatMap((file) => {
    const script = path.posix.relative(path.posix.dirname(`/${file}`), `/${target.script}`);
    const pattern = `/${script.replace(/[*?[\]\\]/g, '\\$&')}`;
    return rewrite(target, file, (text) => (text === null ? null : withLine(text, target.name, pattern)));
  });
  return [...attributes, ...ignores];
}

export function stopSparingScript(target: HookTarget): Step[] {
  return [
    ...attributesFiles(target).flatMap((file) =>
      rewrite(target, file, (text) => text && (withoutBlock(text, ATTRIBUTES_BLOCK) || null)),
    ),
    ...ignoreFiles(target).flatMap((file) =>
      rewrite(target, file, (text) => text && withoutBlock(text, target.name)),
    ),
  ];
}
