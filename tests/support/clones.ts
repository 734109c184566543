import { sandbox } from './sandbox';
import { testWorkspace } from './workspace';

/** Makes `first` a repository, pushes it to a new bare remote, and returns a way to clone that. */
export function shareWorkspace(first) {
  const remote = sandbox();
  remote.git('init', '--bare');
  first.git('init');
  first.git('remote', 'add', 'origin', remote.root);
  commitAll(first, 'Start');
  first.git('push', '--set-upstream', 'origin', 'main');
  return {
    remote,
    clone() {
      const folder = sandbox();
      folder.git('clone', remote.root, '.');
      return testWorkspace({ root: folder.root });
    },
  };
}

export function commitAll(box, message, author = 'owner') {
  box.git('add', '--all');
  box.git('commit', '--message', message, `--author=${author} <${author}@example.com>`);
}

export function pushBranch(box, branch, author) {
  box.git('switch', '--create', branch);
  commitAll(box, `Work on ${branch}`, author);
  box.git('push', '--set-upstream', 'origin', branch);
}
