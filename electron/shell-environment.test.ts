import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../tests/support/sandbox';
import { shellEnvironment } from './shell-environment';

const PROFILE = `
echo "Welcome. PATH=/not/this"
export ANTHROPIC_API_KEY=from-the-shell ANTHROPIC_BASE_URL='http://127.0.0.1:1/?a=b' AMIGOS_ENDPOINT_KEY=own-server
export AMIGOS_CONFIG_DIR='/my settings' SSH_AUTH_SOCK=/my/agent PATH=/my/tools:/usr/bin NODE_OPTIONS=--inspect
export TWO_LINES='one
ANTHROPIC_API_KEY=two'
`;

function fromTheDock(profile, more = {}) {
  const HOME = temporaryFolder();
  writeFileSync(path.join(HOME, '.bash_profile'), profile);
  return { HOME, SHELL: '/bin/bash', PATH: '/usr/bin:/bin', SSH_AUTH_SOCK: '/launchd', ...more };
}

describe.skipIf(process.platform === 'win32')('an app started from a dock', () => {
  test('gets the variables of the user’s shell', () => {
    const env = shellEnvironment(fromTheDock(PROFILE));
    expect(env).toMatchObject({
      ANTHROPIC_API_KEY: 'from-the-shell',
      ANTHROPIC_BASE_URL: 'http://127.0.0.1:1/?a=b',
      AMIGOS_ENDPOINT_KEY: 'own-server',
      AMIGOS_CONFIG_DIR: '/my settings',
      SSH_AUTH_SOCK: '/my/agent',
      PATH: '/my/tools:/usr/bin:/bin',
      TWO_LINES: 'one\nANTHROPIC_API_KEY=two',
    });
    expect(env).not.toHaveProperty('NODE_OPTIONS');
  });

  test('keeps a variable that it was started with', () => {
    const own = fromTheDock(PROFILE, { AMIGOS_CONFIG_DIR: '/given' });
    expect(shellEnvironment(own).AMIGOS_CONFIG_DIR).toBe('/given');
  });

  test.each([
    ['was started from a terminal after all', PROFILE, { TERM: 'xterm' }],
    ['has a shell that is missing', PROFILE, { SHELL: '/no/such/shell' }],
    ['has a shell that ends early', `${PROFILE}exit 1`, {}],
  ])('stays as it is if it %s', (_name, profile, more) => {
    const own = fromTheDock(profile, more);
    expect(shellEnvironment(own)).toEqual(own);
  });
});
