import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { FileChange } from '../files/transaction';
import type { Host } from './host';
import { Workspace } from './workspace';

// Walks by hand, since Electron's archive supports neither cp nor a recursive readdir.
function filesUnder(root: string, folder = ''): FileChange[] {
  return readdirSync(path.join(root, folder)).flatMap((name) => {
    const file = path.posix.join(folder, name);
    const source = path.join(root, file);
    return statSync(source).isDirectory()
      ? filesUnder(root, file)
      : { file, content: readFileSync(source), expected: null };
  });
}

/** Copies the example into an existing folder. If that would overwrite a file, it copies nothing. */
export async function copyExample(host: Host, folder: string): Promise<void> {
  await new Workspace(folder).write(filesUnder(path.join(host.productFolder, 'templates', 'example')));
}
