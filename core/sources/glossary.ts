import path from 'node:path';
import { BUDGET } from '../../shared/sources/limits';
import type { Workspace } from '../workspace/workspace';

const GLOSSARY = /^glossary\.(md|txt)$/i;

/** The team's glossary as it is sent: the first that is in the specs folder, at the root or in docs. */
export function glossaryOf(workspace: Workspace): { file: string; text: string } | null {
  const [file] = [workspace.specs, '.', 'docs'].flatMap((folder) =>
    (folder === 'docs' && !workspace.list('.').includes(folder) ? [] : workspace.list(folder))
      .filter((name) => GLOSSARY.test(name))
      .map((name) => path.posix.join(folder, name)),
  );
  const text = file && workspace.readText(file)?.trim();
  if (!file || !text) return null;
  const lines = text.split(/\r\n?|\n/);
  let room = BUDGET.glossary;
  const kept = lines.filter((line) => (room -= line.length + 1) >= 0);
  const rest = lines.length - kept.length;
  return { file, text: [...kept, ...(rest > 0 ? [`(${rest} more lines are left out)`] : [])].join('\n') };
}
