import path from 'node:path';
import picomatch from 'picomatch';
import type { RunnerReport } from '../../shared/evidence/reports/test-case';
import type { RunnerSettings } from '../../shared/evidence/settings';
import { workspaceGate } from '../gate/workspace-gate';
import type { Workspace } from '../workspace/workspace';
import type { CodeTree } from './code-tree';

// Where behave and the JVM keep hooks and glue, which their reports do not name as files.
const GLUE = ['**/features/environment.py', '**/src/test/**'];

/** Tells, by its path from the top, a file that every build gets as it is today from a file of the product. */
export function stepCodeMatcher(
  workspace: Workspace,
  { prefix }: CodeTree,
  { stepCode, productCode }: RunnerSettings,
  { stepFiles }: RunnerReport,
): (file: string) => boolean {
  const isSteps = picomatch([...workspaceGate(workspace).layout.gate.paths.steps, ...GLUE, ...stepCode], {
    dot: true,
  });
  const isProduct = picomatch(productCode, { dot: true });
  const named = new Set(stepFiles.map((file) => path.posix.normalize(file)));
  return (fromTop) => {
    const file = path.posix.relative(`/${prefix}`, `/${fromTop}`);
    return !isProduct(file) && (named.has(file) || isSteps(file));
  };
}
