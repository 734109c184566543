import { GATE_SCRIPT } from '../../shared/hooks/set-up';
import type { Workspace } from '../workspace/workspace';

/** Whether the repository's gate script is that of 0.1.0, which verifies today's locks but cannot read today's stories. */
export function hasOldScript(workspace: Workspace): boolean {
  const opening = workspace.readBytes(`${workspace.specs}/${GATE_SCRIPT}`)?.subarray(0, 200);
  return opening !== undefined && Buffer.from(opening).includes('The gate of Three Amigos 0.1.0.');
}
