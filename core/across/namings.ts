import { z } from 'zod';
import { isGeneral, nameKey, Names, namingSchema, pairKey, type Naming } from '../../shared/across/names';
import { Failure, failureOf, type FailureData } from '../../shared/contract/failure';
import { newId } from '../../shared/story/ids';
import type { Stamp } from '../../shared/story/item';
import { parseJsonFile, printJson } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import { historyOf } from '../story/history';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

const fileSchema = z.object({ format: z.literal(1), ...namingSchema.shape });

// Each word on two names is a file with a random name, so that no two branches ever write the same one.
const folderOf = ({ specs }: Workspace): string => `${specs}/vocabulary`;

interface Namings {
  files: Map<string, Naming>;
  names: Names;
  unreadable: FailureData[];
}

const read = workspaceCache<Namings>();

/** It stays the same object until a file changes. One that cannot be read is reported, and the others still count. */
export function namingsOf(workspace: Workspace): Namings {
  const unreadable: FailureData[] = [];
  const attempt = <T>(work: () => T[]): T[] => {
    try {
      return work();
    } catch (error) {
      unreadable.push(failureOf(error));
      return [];
    }
  };
  const texts = attempt(() => workspace.list(folderOf(workspace)))
    .filter((name) => name.endsWith('.json'))
    .map((name) => `${folderOf(workspace)}/${name}`)
    .flatMap((file) => attempt(() => [{ file, text: workspace.readText(file) ?? '' }]));
  return read(workspace, '', JSON.stringify([texts, unreadable]), () => {
    const files = new Map(
      texts.flatMap(({ file, text }) =>
        attempt((): [string, Naming][] => [
          [file, namingSchema.parse(parseJsonFile(text, fileSchema, file))],
        ]),
      ),
    );
    return { files, names: new Names([...files.values()]), unreadable };
  });
}

function refuseIfUnsound({ names: pair, same }: Naming, others: Naming[]): void {
  const general = pair.find(isGeneral);
  if (same && general !== undefined)
    throw new Failure(
      'invalid-input',
      `“${general}” could head any table, so it links nothing. Rename it in its table.`,
    );
  const names = new Names(others);
  const apart = same ? names.keptApart(...pair) : undefined;
  if (apart)
    throw new Failure(
      'invalid-input',
      `${apart.by} said that “${apart.names[0]}” and “${apart.names[1]}” are not the same. Take that back first.`,
    );
  if (!same && names.keyOf(pair[0]) === names.keyOf(pair[1])) {
    const between = names.synonymsOf(pair[0]).filter((name) => !pair.map(nameKey).includes(nameKey(name)));
    throw new Failure(
      'invalid-input',
      `Both are the same as “${between.join('” or “')}”. Take that back first.`,
    );
  }
}

/** Replaces whatever was said of these two names. */
export async function saveNaming(
  workspace: Workspace,
  names: Naming['names'],
  same: boolean | null,
  stamp: Stamp,
): Promise<void> {
  if (nameKey(names[0]) === nameKey(names[1]))
    throw new Failure(
      'invalid-input',
      'These are one name. To tell two things apart, rename one of them in its table.',
    );
  let changes: FileChange[] = [];
  await workspace.transact(() => {
    const all = [...namingsOf(workspace).files];
    const isReplaced = (naming: Naming): boolean => pairKey(naming.names) === pairKey(names);
    changes = all.flatMap(([file, naming]): FileChange | [] =>
      isReplaced(naming) ? { file, content: null, expected: workspace.readText(file) } : [],
    );
    if (same === null) return changes;
    const naming = { names, same, ...stamp };
    refuseIfUnsound(
      naming,
      all.flatMap(([, other]) => (isReplaced(other) ? [] : other)),
    );
    const file = `${folderOf(workspace)}/${newId()}.json`;
    changes.push({ file, content: printJson({ format: 1, ...naming }), expected: null });
    return changes;
  });
  const deed = same === null ? 'withdrawal of the decision' : 'decision';
  historyOf(workspace).record({
    story: '',
    changes,
    name: `${deed} on the names “${names[0]}” and “${names[1]}”`,
  });
}
