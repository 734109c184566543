import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { commitAll } from './clones';
import { isolateEnvironment, sandbox } from './sandbox';

export const ADDRESS = 'https://github.com/acme/library.git';

export function addGitSetting(key, value) {
  const at = Number(process.env.GIT_CONFIG_COUNT);
  Object.assign(process.env, {
    GIT_CONFIG_COUNT: String(at + 1),
    [`GIT_CONFIG_KEY_${at}`]: key,
    [`GIT_CONFIG_VALUE_${at}`]: value,
  });
}

/** Puts `first` in a bare repository on disk, which git uses wherever `address` is named. */
export function hostRepository(first, address = ADDRESS) {
  // An earlier test's mapping would win.
  isolateEnvironment();
  const remote = sandbox();
  remote.git('init', '--bare');
  addGitSetting(`url.${pathToFileURL(remote.root)}.insteadOf`, address);
  // If the mapping ever missed, git would refuse rather than call that host.
  addGitSetting('http.proxy', 'unsupported://');
  first.git('init');
  first.git('remote', 'add', 'origin', address);
  commitAll(first, 'Start');
  first.git('push', '--set-upstream', 'origin', 'main');

  const maintainer = sandbox();
  maintainer.git('clone', remote.root, '.');
  /** Changes main as the host's own site does, past the hook. */
  const onMain = (change) => {
    maintainer.git('pull', '--quiet', '--prune');
    change(maintainer);
    remote.git('fetch', maintainer.root, 'main:main');
  };
  return {
    ...remote,
    onMain,
    branches: () =>
      remote.git('branch', '--format=%(refname:short)', '--list', 'specs-*').split('\n').filter(Boolean),
    /** Refuses pushes to the branches that match, and prints `says` after any other. */
    protect({ branches = 'main', says = '' } = {}) {
      const refuse = `refs/heads/${branches}) echo "This branch is protected"; exit 1;;`;
      remote.write(
        'hooks/pre-receive',
        `#!/bin/sh\nread old new ref\ncase $ref in ${refuse} esac\necho '${says}'\n`,
      );
      chmodSync(path.join(remote.root, 'hooks/pre-receive'), 0o755);
    },
    merge(branch, how = 'merge', { keep = false } = {}) {
      onMain(({ git }) => {
        if (how === 'rebase') return git('cherry-pick', '-x', `HEAD..origin/${branch}`);
        git('merge', how === 'squash' ? '--squash' : '--no-ff', '--no-commit', `origin/${branch}`);
        git('commit', '--message', 'Pull request 1');
      });
      if (!keep) remote.git('branch', '-D', branch);
    },
  };
}

/** A loopback server that asks git for a sign-in or, with no `status`, never answers. */
export async function stubbornServer(status?: number) {
  const server = createServer((_request, response) => {
    if (status) response.writeHead(status, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  const asked = once(server, 'request');
  return {
    address: `http://127.0.0.1:${server.address().port}/acme/library.git`,
    asked,
    /** Resolves when git has hung up. */
    left: asked.then(([request]) => new Promise((resolve) => request.socket.on('close', resolve))),
  };
}
