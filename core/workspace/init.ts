import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { confine, relativePath } from '../files/confine';
import { fileFailure } from '../files/file-failure';
import { printJson } from '../files/stored-file';
import { DEFAULT_SPECS, isWorkspace, POINTER_FILE } from './locate';
import { Workspace, WORKSPACE_FORMAT } from './workspace';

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
    if (specs !== DEFAULT_SPECS)
      writeFileSync(path.join(root, POINTER_FILE), printJson({ format: WORKSPACE_FORMAT, specs }));
    const workspace = new Workspace(root);
    await workspace.write([workspace.sectionChange('features', features)]);
    return true;
  } catch (error) {
    throw fileFailure(error, 'write', folder);
  }
}
