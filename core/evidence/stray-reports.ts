import { open } from 'node:fs/promises';
import path from 'node:path';
import { decodeText } from '../../shared/text/decode-text';

const BY_NAME = /\.(ndjson|log)$|(report|proof|evidence|results?)[^/]*\.(json|txt|xml|html)$/i;
const MAY_BE_ONE = /\.(json|jsonl|txt|out)$/i;
// An empty file is what a shell's “>” leaves while the command is still running.
const BY_START =
  /^$|^\s*\{\s*"meta"\s*:|^\s*\{\s*"format":\s*1,\s*"id"|^\s*\[\s*\{.*"(elements|keyword)"\s*:/s;

async function startOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(1024), 0, 1024, 0);
    return decodeText(buffer.subarray(0, bytesRead)).text;
  } finally {
    await handle.close();
  }
}

/** Reports and logs among untracked files. One that is saved into the folder must not make its own evidence stale. */
export async function strayReports(top: string, untracked: Iterable<string>): Promise<Set<string>> {
  const reports = new Set<string>();
  for (const file of untracked) {
    const start = MAY_BE_ONE.test(file)
      ? await startOf(path.join(top, file)).catch(() => undefined)
      : undefined;
    if (BY_NAME.test(file) || (start !== undefined && BY_START.test(start))) reports.add(file);
  }
  return reports;
}
