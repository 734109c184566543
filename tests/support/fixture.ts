import { cpSync } from 'node:fs';
import path from 'node:path';
import { PRODUCT, temporaryFolder } from './sandbox';
import { testWorkspace } from './workspace';

/** A copy of a workspace that an earlier version stored. */
export function openFixture(name) {
  const root = temporaryFolder();
  cpSync(path.join(PRODUCT, 'tests/fixtures', name), root, { recursive: true });
  return testWorkspace({ root });
}
