import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Session } from './session';

/** A file of the product's `templates/`, whatever the workspace holds. */
export function productTemplate(session: Session, name: string): string {
  return readFileSync(path.join(session.host.productFolder, 'templates', name), 'utf8');
}

/** The workspace's own version from `specs/templates/`, or else the product's. */
export function readTemplate(session: Session, name: string): string {
  const workspace = session.workspaceIfAny;
  return workspace?.readText(`${workspace.specs}/templates/${name}`) ?? productTemplate(session, name);
}
