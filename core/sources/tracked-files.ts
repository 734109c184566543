import { statSync } from 'node:fs';
import { Failure } from '../../shared/contract/failure';
import { FILE_LIMITS } from '../../shared/sources/limits';
import { relativePath } from '../files/confine';
import { listFiles } from '../git/list-files';
import type { Workspace } from '../workspace/workspace';
import { holdsPrivateKey, isSecretFile, withoutSecrets } from './secrets';

function refusal(file: string, message: string): Failure {
  return new Failure('withheld', message, { file });
}

/** The one door to files that no person picked for the personas: the code, and documents that a draft names. */
export class TrackedFiles {
  private constructor(
    private readonly workspace: Workspace,
    private readonly tracked: Set<string>,
    private readonly ignored: Set<string>,
  ) {}

  static async of(workspace: Workspace): Promise<TrackedFiles> {
    const [tracked, ignored] = await Promise.all([
      listFiles(workspace.root, '--cached'),
      listFiles(workspace.root, '--cached', '--ignored', '--exclude-standard'),
    ]);
    return new TrackedFiles(workspace, new Set(tracked), new Set(ignored));
  }

  private whyNot(file: string): string | undefined {
    if (isSecretFile(file)) return 'Its name is that of a file with secrets.';
    if (this.ignored.has(file)) return 'Git ignores it.';
    return this.tracked.has(file) ? undefined : 'Git does not track it.';
  }

  /** Those that may be read, going by their names. */
  get files(): string[] {
    return [...this.tracked].filter((file) => !this.whyNot(file));
  }

  /** A link is judged as itself and as what it points to. */
  bytes(file: string, megabytes = FILE_LIMITS.megabytes): Buffer {
    const { workspace } = this;
    const real = workspace.absolute(file);
    const why = this.whyNot(file) ?? this.whyNot(relativePath(workspace.root, real));
    if (why) throw refusal(file, why);
    const stat = statSync(real, { throwIfNoEntry: false });
    if (!stat?.isFile()) throw refusal(file, 'There is no such file.');
    if (stat.size > megabytes * 2 ** 20) throw refusal(file, `It is larger than ${megabytes} MB.`);
    return workspace.readBytes(file) ?? Buffer.alloc(0);
  }
}

/** What may be sent of a tracked file's text. */
export function sendable(file: string, text: string): string {
  if (text.includes('\0')) throw refusal(file, 'It is not text.');
  if (holdsPrivateKey(text)) throw refusal(file, 'It holds a private key.');
  return withoutSecrets(text);
}
