import path from 'node:path';
import picomatch from 'picomatch';
import type { ChangedFile, Problem, TaskKind } from '../../shared/lock/problem';
import { POINTER_FILE } from '../workspace/locate';
import { isWithin, type Layout } from './layout';
import type { Repository } from './repository';
import { joinPath, type Tree } from './tree';

type Group = 'specs' | 'steps' | 'production' | 'neutral';

export interface Change extends ChangedFile {
  group: Group;
  /** Git would not count its lines, so it may have lost some. */
  opaque: boolean;
}

const KINDS: Record<TaskKind, { groups: Group[]; says: string }> = {
  implement: {
    groups: ['production', 'specs', 'steps'],
    says: 'production code, approved specs, and step code that only gains lines',
  },
  refactor: { groups: ['production'], says: 'production code only' },
  coverage: { groups: ['specs'], says: 'specs only' },
  dsl: { groups: ['specs', 'steps'], says: 'specs and step code' },
};
const GROUP_NAMES = { specs: 'a spec', steps: 'step code', production: 'production code', neutral: '' };

function grouper({ specs, features, gate }: Layout): (file: string) => Group {
  const [isSpec, isStep, isNeutral] = [gate.paths.specs, gate.paths.steps, gate.paths.neutral].map((globs) =>
    picomatch(globs, { dot: true }),
  );
  const own = ['amigos.json', 'stories', 'locks', 'approvers', 'faults'].map((name) => joinPath(specs, name));
  const notes = ['briefs', 'evidence'].map((name) => joinPath(specs, name));
  return (file) => {
    const bare = file.replace(/^(\.\.\/)+/, '');
    // A task of any kind may raise a brief and record evidence.
    if (/\.(md|json)$/.test(file) && notes.some((place) => isWithin(place, file))) return 'neutral';
    if (file === POINTER_FILE || own.some((place) => isWithin(place, file)) || isSpec?.(bare)) return 'specs';
    if (isStep?.(bare)) return 'steps';
    if (isNeutral?.(bare)) return 'neutral';
    // Runners load whatever code they find beside the features.
    return features !== '.' && isWithin(features, file) ? 'steps' : 'production';
  };
}

/** What changed since a commit, in the groups that `site` defines. */
export function changesSince(
  repository: Repository,
  commit: string,
  layout: Layout,
  now: Tree,
  staged: boolean,
): Change[] {
  const groupOf = grouper(layout);
  const change = (place: string, added: string, removed: string): Change => {
    const file = path.posix.relative(`/${repository.prefix}`, `/${place}`);
    const counts = { added: Number(added) || 0, removed: Number(removed) || 0 };
    return { file, ...counts, group: groupOf(file), opaque: added === '-' };
  };
  const options = [
    '--numstat',
    '-z',
    '--no-renames',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules=dirty',
  ];
  const tracked = repository
    .entries(['diff', ...options, ...(staged ? ['--cached'] : []), commit, '--'])
    .map((entry) => {
      const [, added = '', removed = '', file = ''] = /^(\S+)\t(\S+)\t(.*)$/s.exec(entry) ?? [];
      return change(file, added, removed);
    });
  const untracked = (
    staged ? [] : repository.entries(['ls-files', '-z', '--others', '--exclude-standard'])
  ).map((file) => {
    const fresh = change(file, '0', '0');
    const text = fresh.group === 'steps' ? String(now.read(fresh.file) ?? '') : '';
    return { ...fresh, added: text ? text.trimEnd().split('\n').length : 0 };
  });
  return [...tracked, ...untracked];
}

/** `approved` says whether a feature file is under the gate's eye. */
export function outOfKind(kind: TaskKind, changes: Change[], approved: (file: string) => boolean): Problem[] {
  const { groups, says } = KINDS[kind];
  const objection = ({ file, group, removed, opaque }: Change): string | undefined => {
    if (group === 'neutral') return undefined;
    if (!groups.includes(group)) return `This is ${GROUP_NAMES[group]}`;
    if (kind !== 'implement') return undefined;
    if (group === 'steps' && (removed > 0 || opaque)) return 'Lines of this step code are changed or removed';
    return group === 'specs' && !approved(file) ? 'This spec is not approved' : undefined;
  };
  return changes.flatMap((change): Problem | [] => {
    const reason = objection(change);
    if (!reason) return [];
    const message = `${reason}, and a task of the kind “${kind}” may change ${says}.`;
    const fix = 'Undo this change, or ask whoever commissioned the task for another kind.';
    return { kind: 'out-of-kind', file: change.file, line: null, story: null, scenario: null, message, fix };
  });
}
