import fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolateEnvironment, removeTemporaryFolders } from './sandbox';

fc.configureGlobal({ seed: 20261225 });
isolateEnvironment();
afterAll(removeTemporaryFolders);
