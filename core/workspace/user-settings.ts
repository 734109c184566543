import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { profileSchema, type Profile } from '../../shared/api/workspace';
import { decodeText } from '../../shared/text/decode-text';
import { fileFailure } from '../files/file-failure';
import { replaceFile } from '../files/replace-file';
import { parseJsonFile, printJson } from '../files/stored-file';
import { runGitSync } from '../git/git';
import { findProgram } from '../git/git-program';

/** The user's own settings: one file, with a section for each domain. Nothing here comes from a repository. */
export class UserSettings {
  private readonly file: string;
  private readonly gitNames = new Map<string, string>();

  constructor(readonly folder: string) {
    this.file = path.join(folder, 'settings.json');
  }

  private read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return parseJsonFile(
      existsSync(this.file) ? decodeText(readFileSync(this.file)).text : '{}',
      schema,
      this.file,
    );
  }

  /** A missing section is read as `{}`, so its schema's defaults apply. */
  section<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
    return this.read(z.object({ [name]: (schema as z.ZodType).prefault({}) }))[name] as z.output<Schema>;
  }

  saveSection(name: string, value: unknown): void {
    const settings = { format: 1, ...this.read(z.looseObject({})), [name]: value };
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      replaceFile(this.file, printJson(settings), 0o600);
    } catch (error) {
      throw fileFailure(error, 'write', this.file);
    }
  }

  profile(repository?: string): Profile {
    const profile = this.section('profile', profileSchema);
    const name = profile.name || this.gitName(repository);
    return name ? { ...profile, name } : { ...profile, name: userInfo().username, isAccountName: true };
  }

  forgetGitNames(): void {
    this.gitNames.clear();
  }

  private gitName(cwd = '.'): string {
    const ask = (): string | undefined =>
      findProgram('git') && String(runGitSync(cwd, ['config', 'user.name']).stdout).trim();
    const name = this.gitNames.get(cwd) ?? ask() ?? '';
    this.gitNames.set(cwd, name);
    return name;
  }
}
