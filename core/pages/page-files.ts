import { readFile } from 'node:fs/promises';
import path from 'node:path';

// CodeMirror and Radix add style elements, hence the inline styles. Scripts come only from our own files.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.woff2', 'font/woff2'],
]);

export interface PageFile {
  body: Buffer;
  headers: Record<string, string>;
}

/** A file of the built page. They all lie in one folder, so a name that holds a path is never one of them. */
export async function readPageFile(productFolder: string, name: string): Promise<PageFile | undefined> {
  const file = name || 'index.html';
  const type = TYPES.get(path.extname(file));
  if (!type || !/^[\w.-]+$/.test(file)) return undefined;
  const body = await readFile(path.join(productFolder, 'dist', 'renderer', file)).catch(() => undefined);
  return body && { body, headers: { ...SECURITY_HEADERS, 'Content-Type': type } };
}
