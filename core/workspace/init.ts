import { mkdirSync, realpathSync } from 'node:fs';
import { NEW_WORKSPACE_GATE } from '../../shared/lock/settings';
import { confine, relativePath } from '../files/confine';
import { fileFailure } from '../files/file-failure';
import { printJson } from '../files/stored-file';
import { DEFAULT_SPECS, isWorkspace, POINTER_FILE } from './locate';
import { Workspace, WORKSPACE_FORMAT } from './workspace';

/** The workspace as it will be once its pointer is written, so that its first save is staged in its own specs folder. */
function workspaceToBe(root: string, pointer: string): Workspace {
  class WorkspaceToBe extends Workspace {
    override readText(file: string): string | null {
      return file === POINTER_FILE ? pointer : super.readText(file);
    }
  }
  return new WorkspaceToBe(root);
}

/** Makes `folder` a workspace; false if it was one already. */
export async function initWorkspace(
  folder: string,
  places: { specs?: string; features?: string } = {},
): Promise<boolean> {
  if (isWorkspace(folder)) return false;
  try {
    mkdirSync(folder, { recursive: true });
    const root = realpathSync.native(folder);
    const specs = relativePath(root, confine(root, places.specs ?? DEFAULT_SPECS)) || '.';
    const features = relativePath(root, confine(root, places.features ?? 'features')) || '.';
    const pointer = printJson({ format: WORKSPACE_FORMAT, specs });
    const workspace = workspaceToBe(root, pointer);
    const { settingsFile } = workspace;
    const settings = printJson({ format: WORKSPACE_FORMAT, features, gate: NEW_WORKSPACE_GATE });
    await workspace.transact(() => [
      // Settings that have only lost their pointer keep their gate.
      workspace.readBytes(settingsFile)
        ? workspace.sectionChange('features', features)
        : { file: settingsFile, content: settings, expected: null },
      ...(specs === DEFAULT_SPECS ? [] : [{ file: POINTER_FILE, content: pointer, expected: null }]),
    ]);
    return true;
  } catch (error) {
    throw fileFailure(error, 'write', folder);
  }
}
