import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { DEFAULT_SPECS, POINTER_FILE, SETTINGS_FILE } from '../workspace/locate';
import { readRecords, type Records } from './history';
import { approversFolder, locksFolder, specsFolder } from './layout';
import type { Repository } from './repository';
import { diskTree, filesUnder, joinPath, subtree, withoutFile, withoutLinks, type Tree } from './tree';

/** Where a workspace stands. Both folders are named from the top of the repository. */
export interface Place {
  root: string;
  specs: string;
  /** It has the file by which commands find it. */
  marked: boolean;
  /** The names of its sealed records, by which it is known again after a move. */
  records: Set<string>;
}

const SEALED = /^[0-9a-f]{12}(\.approval)?\.json$/;
// Records count too, so that a workspace which lost its settings file is not forgotten.
const SIGN_OF_WORKSPACE =
  /^(?:(.*)\/)?(?:\.amigos|specs\/(?:amigos|approvers\/[0-9a-f]{12}|locks\/[^/]+\/[0-9a-f]{12}\.approval))\.json$/s;

export function isSamePlace(one: Pick<Place, 'root' | 'specs'>, other: Place): boolean {
  return one.root === other.root && one.specs === other.specs;
}

export function sharesRecords(one: Place, other: Place): boolean {
  return [...one.records].some((name) => other.records.has(name));
}

function unlessInvalid<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure && error.code === 'invalid-file') return undefined;
    throw error;
  }
}

/** A whole repository at one moment, with every workspace in it. */
export class Revision {
  readonly places: Place[];
  private readonly read = new Map<string, Records>();

  private constructor(
    readonly tree: Tree,
    files = filesUnder(tree, '.', () => false),
  ) {
    const roots = files.flatMap((file) => {
      const sign = !/(^|\/)node_modules\//.test(file) && SIGN_OF_WORKSPACE.exec(file);
      return sign ? (sign[1] ?? '.') : [];
    });
    const all = [...new Set(roots)].sort().map((root) => this.placeAt(root));
    const pointing = all.filter(({ root }) => tree.read(joinPath(root, POINTER_FILE)));
    // A pointer to docs/specs does not make a workspace of docs.
    this.places = all.filter(
      (place) =>
        pointing.includes(place) ||
        ((place.marked || place.records.size > 0) && !pointing.some(({ specs }) => specs === place.specs)),
    );
  }

  static at(repository: Repository, commit: string): Revision {
    return new Revision(repository.from('.').at(commit));
  }

  static staged(repository: Repository): Revision {
    return new Revision(repository.from('.').index());
  }

  static onDisk(repository: Repository): Revision {
    const files = repository.entries(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    return new Revision(withoutLinks(diskTree(repository.top)), files);
  }

  placeAt(root: string): Place {
    const tree = subtree(this.tree, root);
    const specs = unlessInvalid(() => specsFolder(tree)) ?? DEFAULT_SPECS;
    const files = [approversFolder(specs), locksFolder(specs)].flatMap((folder) => filesUnder(tree, folder));
    return {
      root,
      specs: path.posix.join(root, specs),
      marked: Boolean(tree.read(POINTER_FILE) ?? tree.read(joinPath(specs, SETTINGS_FILE))),
      records: new Set(files.map((file) => path.posix.basename(file)).filter((name) => SEALED.test(name))),
    };
  }

  records(root: string): Records {
    const records = this.read.get(root) ?? readRecords(subtree(this.tree, root));
    this.read.set(root, records);
    return records;
  }

  /** Settings that were committed broken must be open to repair. The signed ones apply all the same. */
  recordsDespiteSettings(root: string): Records {
    const without = (file: string): Tree => subtree(withoutFile(this.tree, file), root);
    return (
      unlessInvalid(() => this.records(root)) ??
      unlessInvalid(() => readRecords(without(joinPath(this.placeAt(root).specs, SETTINGS_FILE)))) ??
      readRecords(without(joinPath(root, POINTER_FILE)))
    );
  }

  /** The workspace here that `place` of an `earlier` revision has become. */
  successorOf(place: Place, earlier: Revision): Place | undefined {
    const isNew = (one: Place): boolean =>
      !earlier.places.some((had) => isSamePlace(had, one) && had.records.size > 0);
    const stayed = this.places.find((one) => isSamePlace(place, one));
    if (stayed && sharesRecords(place, stayed)) return stayed;
    return this.places.find((one) => isNew(one) && sharesRecords(place, one)) ?? stayed;
  }
}
