import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { WorkspaceInfo } from '../../shared/api/workspace';
import { describeFailure, failureOf } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { confine, relativePath } from '../files/confine';
import { errorCode, fileFailure } from '../files/file-failure';
import { isInterrupted, recover } from '../files/recover';
import { parseJsonFile, printJson } from '../files/stored-file';
import { commit, type FileChange } from '../files/transaction';
import { takeWriteLock } from '../files/write-lock';
import { DEFAULT_SPECS, isWorkspace, POINTER_FILE, SETTINGS_FILE } from './locate';

export const WORKSPACE_FORMAT = 1;

const pointerSchema = z.object({ format: z.literal(WORKSPACE_FORMAT), specs: z.string().min(1) });
const settingsSchema = z.looseObject({
  format: z.literal(WORKSPACE_FORMAT),
  features: z.string().min(1).default('features'),
});

export interface Notice {
  title: string;
  body: string;
  failed: boolean;
}

function printNotice({ title, body }: Notice): void {
  console.error(`${title}. ${body}`.replace(/\p{Cc}/gu, ''));
}

/** The files of one workspace. Every path is relative to its root, with forward slashes, and cannot leave it. */
export class Workspace {
  readonly root: string;
  readonly specs: string;
  readonly settingsFile: string;
  private readonly scratch: string;
  private queue: Promise<unknown> = Promise.resolve();
  private unfinished?: string;

  constructor(
    root: string,
    private readonly onWritten: (files: string[]) => void = () => undefined,
    private readonly onNotice: (notice: Notice) => void = printNotice,
  ) {
    this.root = realpathSync.native(root);
    this.specs = this.namedSpecs();
    this.settingsFile = path.posix.join(this.specs, SETTINGS_FILE);
    this.scratch = this.absolute(`${this.specs}/.scratch`);
    // Refuses a broken or newer workspace before anything else is read or written.
    this.settings(settingsSchema);
  }

  get features(): string {
    return this.folder(this.settings(settingsSchema).features);
  }

  get info(): WorkspaceInfo {
    return { root: this.root, name: path.basename(this.root), specs: this.specs, features: this.features };
  }

  /** Whether the pointer has come to name another specs folder since this was opened. */
  get hasMoved(): boolean {
    return this.namedSpecs() !== this.specs;
  }

  get isMissing(): boolean {
    return !isWorkspace(this.root) || !existsSync(this.absolute(this.specs));
  }

  private namedSpecs(): string {
    const pointer = this.readText(POINTER_FILE);
    return this.folder(
      pointer === null ? DEFAULT_SPECS : parseJsonFile(pointer, pointerSchema, POINTER_FILE).specs,
    );
  }

  private folder(setting: string): string {
    return relativePath(this.root, this.absolute(setting)) || '.';
  }

  private settings<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const text = this.readText(this.settingsFile) ?? printJson({ format: WORKSPACE_FORMAT });
    return parseJsonFile(text, schema, this.settingsFile, WORKSPACE_FORMAT);
  }

  /** One domain's settings. A missing section is read as `{}`, so its schema's defaults apply. */
  section<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
    return this.settings(z.object({ [name]: (schema as z.ZodType).prefault({}) }))[name] as z.output<Schema>;
  }

  /** The change that saves a section, for `write` or `transact`. */
  sectionChange(name: string, value: unknown): FileChange {
    const content = printJson({ ...this.settings(settingsSchema), [name]: value });
    return { file: this.settingsFile, content, expected: this.readText(this.settingsFile) };
  }

  absolute(file: string): string {
    return confine(this.root, file);
  }

  /** Null when there is no such file. */
  readBytes(file: string): Buffer | null {
    try {
      return readFileSync(this.absolute(file));
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return null;
      throw fileFailure(error, 'read', file);
    }
  }

  readText(file: string): string | null {
    const bytes = this.readBytes(file);
    return bytes && decodeText(bytes).text;
  }

  /** The sorted names in a folder; none if it is missing. */
  list(folder: string): string[] {
    try {
      return readdirSync(this.absolute(folder)).sort();
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return [];
      throw fileFailure(error, 'read', folder);
    }
  }

  /**
   * Runs `plan` while no other writer can, then writes all of its changes or none.
   * Read inside `plan` whatever the changes depend on. It must not start another write, which would wait for ever.
   */
  transact(plan: () => FileChange[] | Promise<FileChange[]>): Promise<string[]> {
    const done = this.queue.then(async () => {
      const cannotWrite = (error: unknown): never => {
        throw fileFailure(error, 'write', this.specs);
      };
      const lock = await takeWriteLock(this.scratch).catch(cannotWrite);
      try {
        await recover(this.root, this.scratch, lock.abandoned, ({ written, ...notice }) => {
          if (written.length > 0) this.onWritten(written);
          this.onNotice(notice);
        }).catch(cannotWrite);
        const written = await commit(this.root, lock.folder, await plan());
        if (written.length > 0) this.onWritten(written);
        return written;
      } finally {
        await lock.release();
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  write(changes: FileChange[]): Promise<string[]> {
    return this.transact(() => changes);
  }

  /** Completes a write of several files that a crash cut short, or says once what keeps it from that. */
  async finishInterruptedWrite(): Promise<void> {
    if (!isInterrupted(this.scratch)) return;
    try {
      await this.write([]);
      this.unfinished = undefined;
    } catch (error) {
      const body = describeFailure(failureOf(error));
      if (body !== this.unfinished)
        this.onNotice({ title: 'A save is unfinished, so some files are out of date', body, failed: true });
      this.unfinished = body;
    }
  }

  async idle(): Promise<void> {
    await this.queue;
  }
}
