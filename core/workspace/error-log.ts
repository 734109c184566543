import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { SourceMap } from 'node:module';
import path from 'node:path';
import { version } from '../../package.json';
import { reportUnexpectedTo } from '../../shared/contract/failure';
import type { Host } from './host';

type Folders = Pick<Host, 'configFolder' | 'productFolder'>;

/** A message can hold a key or a story's text, so it is never written. */
interface ErrorParts {
  name?: unknown;
  code?: unknown;
  stack?: unknown;
}

const LIMIT_BYTES = 200_000;
const KIND = /^(\w{0,40}(Error|Exception)|E[A-Z_]{2,40})$/;
// The page's frames name its address, and no folder.
const BUNDLED = /(?:dist[\\/](cli|electron))?[\\/]([\w.-]+\.c?js):(\d+):(\d+)\)?$/;
// As Node writes a frame under --enable-source-maps.
const MAPPED = /^[\w@.\\/-]+:\d+:\d+(?=\)?$)/;

/** An error that recurs, as it may for each story of a backlog, is logged once a process. */
const logged = new Set<string>();

/** The places in the source. Any other line is left out, so a message cannot pass for frames. */
function sourceFrames(productFolder: string, lines: string[]): string[] {
  const maps = new Map<string, SourceMap>();
  return lines.flatMap((text) => {
    const mapped = MAPPED.exec(text.split(path.join(productFolder, path.sep))[1] ?? '')?.[0];
    if (mapped && !mapped.startsWith('dist')) return `    at ${mapped}`;
    const [, bundle = 'renderer', name, line, column] = BUNDLED.exec(text) ?? [];
    const file = path.join(productFolder, 'dist', bundle, `${name}.map`);
    if (!existsSync(file)) return [];
    const map = maps.get(file) ?? new SourceMap(JSON.parse(readFileSync(file, 'utf8')));
    maps.set(file, map);
    const found = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in found)) return [];
    const source = found.originalSource.replace(/^(\.\.\/)+/, '');
    return `    at ${source}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  });
}

/** Adds to the log, and gives its path. A full log is set aside, in place of the one before it. */
export function appendToErrorLog(configFolder: string, text: string): string {
  const file = path.join(configFolder, 'errors.log');
  mkdirSync(configFolder, { recursive: true, mode: 0o700 });
  if (text && (statSync(file, { throwIfNoEntry: false })?.size ?? 0) + text.length > LIMIT_BYTES)
    renameSync(file, path.join(configFolder, 'errors.old.log'));
  appendFileSync(file, text, { mode: 0o600 });
  return file;
}

/** `place` names the process and the command. It must hold nothing that a user wrote. */
export function logError({ configFolder, productFolder }: Folders, place: string, error: unknown): void {
  const { name, code, stack }: ErrorParts = Object(error);
  const kind = [name, code].filter((word) => KIND.test(String(word))).join(' ') || 'Unknown error';
  const frames =
    String(stack)
      .match(/^.*:\d+:\d+\)?$/gm)
      ?.slice(-50) ?? [];
  const key = [kind, place, ...frames].join();
  if (logged.has(key)) return;
  logged.add(key);
  try {
    const heading = `${new Date().toISOString()} ${kind} in ${place} (${version}, ${process.platform})`;
    appendToErrorLog(configFolder, `${[heading, ...sourceFrames(productFolder, frames)].join('\n')}\n\n`);
  } catch {
    // The user is told of the error itself, which a log that cannot be written must not hide.
  }
}

/** From here on, logs what ends this process and what `failureOf` does not expect. */
export function keepErrorLog(folders: Folders, processName: string): void {
  const log = (error: unknown, command?: string): void =>
    logError(folders, command ? `${processName}, ${command}` : processName, error);
  reportUnexpectedTo(log);
  process.on('uncaughtExceptionMonitor', (error) => log(error));
}
