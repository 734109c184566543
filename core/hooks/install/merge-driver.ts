import { existsSync } from 'node:fs';
import path from 'node:path';
import { blockStart, hasBlock, withBlock, withoutBlock } from '../../files/marked-block';
import { ATTRIBUTES_FILE } from '../../gate/set-up-files';
import { rewrite, type LayerSetUp, type Settings, type HookTarget, type Step } from './target';

const NEEDS_COMMAND =
  'The merge driver needs the command-line program of Three Amigos on this computer. Without it, git reports conflicts as before.';

const driverKey = ({ name }: HookTarget): string => `merge.${name}.driver`;
const programKey = ({ name }: HookTarget): string => `three-amigos.${name}.program`;
const attributesFile = ({ folder }: HookTarget): string => path.posix.join(folder, ATTRIBUTES_FILE);

/** The step, if any, that brings git's configuration to these values. */
function configure({ git }: HookTarget, wanted: Settings): Step[] {
  const changed = Object.entries(wanted).filter(([key, value]) => (git?.settings[key] ?? null) !== value);
  if (!git || changed.length === 0) return [];
  const were = Object.fromEntries(changed.map(([key]) => [key, git.settings[key] ?? null]));
  return [{ file: path.join(git.commonFolder, 'config'), settings: Object.fromEntries(changed), were }];
}

/** The block goes first, so that a team's own lines for the same files win. */
function withAttributes({ name, specs }: HookTarget, text: string): string {
  // A pattern ends at a blank, and `?` matches the blank or sign that it replaces.
  const folder = specs.replace(/[\s*[\]\\"]/g, '?');
  const patterns = ['stories/*.yaml', 'hand-off/*.md'].map((files) => path.posix.join('/', folder, files));
  const lines = [...patterns, '*.feature'].map((pattern) => `${pattern} merge=${name}`);
  const start = blockStart(text, name) ?? (text.startsWith('\uFEFF') ? undefined : 0);
  return withBlock(withoutBlock(text, name), name, lines.join('\n'), start);
}

/** The attributes are committed, and each clone names the driver itself. One that has not merges as git always does. */
export const mergeDriver: LayerSetUp = {
  install(target) {
    const known = target.git?.settings[programKey(target)];
    const program = known && existsSync(known) ? known : (target.program ?? null);
    const driver = target.template('hooks/merge-driver.sh', { setting: programKey(target) });
    const steps = [
      ...rewrite(target, attributesFile(target), (text) => withAttributes(target, text ?? '')),
      ...configure(target, {
        [programKey(target)]: program,
        [driverKey(target)]: driver.trimEnd().replaceAll('\n', '; '),
      }),
    ];
    return { steps, notices: steps.length > 0 && !program ? [NEEDS_COMMAND] : [] };
  },
  remove: (target) => [
    ...rewrite(target, attributesFile(target), (text) =>
      text && hasBlock(text, target.name) ? withoutBlock(text, target.name) || null : text,
    ),
    ...configure(target, { [driverKey(target)]: null, [programKey(target)]: null }),
  ],
  isInstalled: (target) => Boolean(target.git?.settings[driverKey(target)]),
};
