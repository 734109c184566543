import { createScanner, printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { z } from 'zod';
import { Failure } from '../contract/failure';
import { withUnixLineEndings } from '../text/decode-text';
import { composeDraft } from './compose-draft';
import type { Backlog } from './entry';
import { GH_DEFAULT_LIMIT, GH_EXPORT } from './github-export';
import { LIMITS, tooDeep } from './limits';
import { kindOf } from './read-kind';

const EXPORT_HINT = `Export issues with “${GH_EXPORT}”.`;

const nameSchema = z
  .union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])
  .catch('');

const issueSchema = z.object({
  number: z.coerce.number().int().positive().nullish(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  url: z.string().nullish(),
  labels: z.array(nameSchema).optional().catch(undefined),
  type: nameSchema.optional(),
  issuetype: nameSchema.optional(),
  pull_request: z.unknown().optional(),
});

interface Item {
  line: number;
  value: unknown;
}

/** The objects of a list, of several lists (`gh api --paginate`), or standing alone (`gh issue view`, `--jq`). */
function topObjects(text: string, file: string): Item[] {
  const items: Item[] = [];
  const open: string[] = [];
  const scanner = createScanner(text, true);
  let start: { offset: number; line: number; depth: number } | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    const mark = text.charAt(offset);
    const line = scanner.getTokenStartLine() + 1;
    if (mark === '{') start ??= { offset, line, depth: open.length };
    if (mark === '{' || mark === '[') {
      if (open.push(mark) > LIMITS.nesting) throw tooDeep('JSON', { file, line });
    } else if (mark === '}' || mark === ']') {
      open.pop();
      if (start?.depth !== open.length) continue;
      items.push({
        line: start.line,
        value: parseObject(text.slice(start.offset, offset + 1), file, start.line),
      });
      start = undefined;
    } else if (!start && mark !== ',') {
      throw new Failure('invalid-file', `An issue should stand here. ${EXPORT_HINT}`, { file, line });
    }
  }
  if (open.length > 0) {
    const line = start?.line ?? scanner.getTokenStartLine() + 1;
    throw new Failure('invalid-file', 'This JSON is never closed. The file may be cut short.', {
      file,
      line,
    });
  }
  return items;
}

function parseObject(json: string, file: string, firstLine: number): unknown {
  const refuse = (code: ParseErrorCode, _offset: number, _length: number, line: number): never => {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Failure('invalid-file', `This is not valid JSON: ${cause}.`, { file, line: firstLine + line });
  };
  try {
    return JSON.parse(json);
  } catch {
    // JSON.parse names no line.
    visit(json, { onError: refuse }, { disallowComments: true });
    throw new Failure('invalid-file', 'This is not valid JSON.', { file, line: firstLine });
  }
}

function readIssue({ line, value }: Item, file: string): z.infer<typeof issueSchema> {
  const fields = Object.entries(value as object).map(([name, field]) => [name.toLowerCase(), field]);
  const { data, error } = issueSchema.safeParse(Object.fromEntries(fields));
  if (data && (data.title !== undefined || data.body !== undefined)) return data;
  const cause = error
    ? `Its “${error.issues[0]?.path.join('.')}” is of the wrong kind.`
    : 'It has no “title” or “body”.';
  throw new Failure('invalid-file', `This is not a GitHub issue. ${cause} ${EXPORT_HINT}`, { file, line });
}

/** Issue templates leave their instructions behind as comments, which GitHub does not show either. */
function withoutComments(body: string): string {
  const [visible = '', ...parts] = body.split(/^<!--/m);
  const after = (part: string): string =>
    part.includes('-->') ? part.slice(part.indexOf('-->') + 3).replace(/^\n/, '') : `<!--${part}`;
  return visible + parts.map(after).join('');
}

export function readGitHub(text: string, file: string): Backlog {
  const backlog: Backlog = { format: 'github', entries: [], notes: [] };
  const items = topObjects(text, file);
  if (items.length === GH_DEFAULT_LIMIT) {
    const message = `These are exactly ${GH_DEFAULT_LIMIT} issues, which is where gh stops unless it is given a limit. There may be more. ${EXPORT_HINT}`;
    backlog.notes.push({ message });
  }
  for (const item of items) {
    const { line } = item;
    const issue = readIssue(item, file);
    const { number, title, body, url, labels, pull_request: pullRequest } = issue;
    // An issue's type says more than its labels.
    const types = [issue.type || issue.issuetype || labels || []].flat();
    const kind = kindOf(...types);
    const parts = {
      title: title === null ? '' : title,
      description: body === undefined ? body : withoutComments(withUnixLineEndings(body ?? '')),
      type: labels || types.length > 0 ? types.join(', ') : undefined,
    };
    const story = { ...composeDraft(parts), ...(kind && { kind }), parts };
    const [, repository, numberInUrl] =
      /([^/]{1,100}\/[^/]{1,100})\/issues\/(\d+)$/.exec(url?.slice(-220) ?? '') ?? [];
    const id = number ?? numberInUrl;
    if (pullRequest) backlog.notes.push({ line, message: `#${number} is a pull request and is left out.` });
    else if (!story.draft)
      backlog.notes.push({ line, message: 'This issue has no title or text and is left out.' });
    else {
      const key = id && { key: `GH-${id}`, tracker: repository ? `github:${repository}` : 'github' };
      backlog.entries.push({ ...story, line, verbatim: false, ...key });
    }
  }
  return backlog;
}
