import { existsSync } from 'node:fs';
import path from 'node:path';
import { blockStart, hasBlock, withBlock, withoutBlock } from '../marked-block';
import { ATTRIBUTES_FILE } from '../set-up-files';
import { rewrite, type LayerSetUp, type Settings, type Site, type Step } from './site';

const NEEDS_COMMAND =
  'The merge driver needs the command-line program of Three Amigos on this computer. Without it, git reports conflicts as before.';

const driverKey = ({ name }: Site): string => `merge.${name}.driver`;
const programKey = ({ name }: Site): string => `three-amigos.${name}.program`;
const attributesFile = ({ folder }: Site): string => path.posix.join(folder, ATTRIBUTES_FILE);

/** The step, if any, that brings git's configuration to these values. */
function configure({ git }: Site, wanted: Settings): Step[] {
  const changed = Object.entries(wanted).filter(([key, value]) => (git?.settings[key] ?? null) !== value);
  if (!git || changed.length === 0) return [];
  const were = Object.fromEntries(changed.map(([key]) => [key, git.settings[key] ?? null]));
  return [{ file: path.join(git.commonFolder, 'config'), settings: Object.fromEntries(changed), were }];
}

/** The block goes first, so that a team's own lines for the same files win. */
function withAttributes({ name, specs }: Site, text: string): string {
  // A pattern ends at a blank, and `?` matches the blank or sign that it replaces.
  const folder = specs.replace(/[\s*[\]\\"]/g, '?');
  const patterns = ['stories/*.yaml', 'hand-off/*.md'].map((files) => path.posix.join('/', folder, files));
  const lines = [...patterns, '*.feature'].map((pattern) => `${pattern} merge=${name}`);
  const start = blockStart(text, name) ?? (text.startsWith('\uFEFF') ? undefined : 0);
  return withBlock(withoutBlock(text, name), name, lines.join('\n'), start);
}

/** The attributes are committed, and each clone names the driver itself. One that has not merges as git always does. */
export const mergeDriver: LayerSetUp = {
  install(site) {
    const known = site.git?.settings[programKey(site)];
    const program = known && existsSync(known) ? known : (site.program ?? null);
    const driver = site.template('hooks/merge-driver.sh', { setting: programKey(site) });
    const steps = [
      ...rewrite(site, attributesFile(site), (text) => withAttributes(site, text ?? '')),
      ...configure(site, {
        [programKey(site)]: program,
        [driverKey(site)]: driver.trimEnd().replaceAll('\n', '; '),
      }),
    ];
    return { steps, notices: steps.length > 0 && !program ? [NEEDS_COMMAND] : [] };
  },
  remove: (site) => [
    ...rewrite(site, attributesFile(site), (text) =>
      text && hasBlock(text, site.name) ? withoutBlock(text, site.name) || null : text,
    ),
    ...configure(site, { [driverKey(site)]: null, [programKey(site)]: null }),
  ],
  isInstalled: (site) => Boolean(site.git?.settings[driverKey(site)]),
};
