import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(?:licen[cs]e|copying|notice)/i;
const RULE = '-'.repeat(78);

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(
    readFileSync(path.join(folder, 'package.json'), 'utf8'),
  );
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} names no licence, so it cannot be bundled.`);
  const holder: string = author?.name ?? author ?? `the authors of ${name}`;
  const text = texts.join('\n\n') || `By ${holder}. The package carries no licence text.`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${text}\n`;
}

/** The licence of each library that one of the bundled `files` belongs to. */
export function thirdPartyNotices(files: string[]): string {
  const folders = new Set(
    files.flatMap((file) => PACKAGE_FOLDER.exec(file.replace(/^[^/]{2,}:/, ''))?.[0] ?? []),
  );
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ['Three Amigos contains these libraries.\n', ...notices].join(`\n${RULE}\n`);
}
