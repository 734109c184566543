import path from 'node:path';
import { isDeepStrictEqual as same } from 'node:util';
import { parse, visit } from 'jsonc-parser';
import { agentFileSchema } from '../../shared/briefs/triage';
import { Failure } from '../../shared/contract/failure';
import { AGENTS } from '../../shared/hooks/agents';
import { relativePath } from '../files/confine';
import { withoutBlock } from '../files/marked-block';
import {
  GITHUB_WORKFLOWS,
  GITLAB_FILE,
  LEFTHOOK_FILES,
  PRE_COMMIT_FILE,
  PRETTIER_IGNORE,
} from '../gate/set-up-files';
import { agentParts, type AgentPart } from '../hooks/install/agent-parts';
import type { HookTarget } from '../hooks/install/target';
import { isFields } from './merge-fields';

const SNIPPET = /<!-- three-amigos:start -->[^]*?<!-- three-amigos:end -->/g;
const BARE_HOOK = '#!/bin/sh';

/** A team's hook that was renamed to make room for the gate's, which calls it. */
export const SET_ASIDE = '.before-amigos';

/** The team's files and folders in which the app writes a part, from the top of the repository, with their labels. */
export function setUpPlaces({ top, folder, git }: HookTarget): Map<string, string> {
  const hooks = relativePath(top, git?.hooks ?? top);
  const isShared = hooks && !/^\.(\.|git)(\/|$)/.test(hooks) && !path.isAbsolute(hooks);
  const own = (file: string): string => path.posix.join(folder, file);
  const labelled = (label: string, places: string[]): [string, string][] =>
    places.map((place) => [place, label]);
  return new Map([
    ...labelled('Commit hook', [...(isShared ? [hooks] : []), '.husky', PRE_COMMIT_FILE, ...LEFTHOOK_FILES]),
    ...Object.values(AGENTS).flatMap(({ name, servers, hook }) => [
      ...labelled(
        `${name} MCP server`,
        servers.map(({ file }) => file),
      ),
      ...labelled(`${name} hook`, hook ? [hook.file] : []),
    ]),
    ...labelled('CI job', [GITHUB_WORKFLOWS, GITLAB_FILE]),
    ...labelled('Merge settings', [own('.gitattributes')]),
    ...labelled('Formatter settings', [PRETTIER_IGNORE, own(PRETTIER_IGNORE)]),
    ...labelled('Instructions for agents', agentFileSchema.options.map(own)),
  ]);
}

/** The data without the list entries that run the script, and without what is then empty. */
function pruned(value: unknown, isOwn: (entry: unknown) => boolean): unknown {
  if (Array.isArray(value)) {
    const rest = value.filter((entry) => !isOwn(entry));
    return rest.length > 0 ? rest : undefined;
  }
  if (!isFields(value)) return value;
  const rest = Object.entries(value)
    .map(([key, inner]) => [key, pruned(inner, isOwn)])
    .filter(([, inner]) => inner !== undefined);
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}

function splitAgentFile(parts: AgentPart[], text: string): { own: unknown[]; rest: unknown } {
  try {
    const rest = parts.reduce((left, part) => left && (part.remove(left) ?? ''), text);
    const comments: string[] = [];
    visit(rest, { onComment: (at, length) => void comments.push(rest.slice(at, at + length).trim()) });
    const own = text ? parts.flatMap((part) => part.own(text)) : [];
    return { own, rest: [pruned(parse(rest), () => false), comments] };
  } catch (error) {
    if (error instanceof Failure) return { own: [], rest: text };
    throw error;
  }
}

function split(targets: HookTarget[], file: string, text: string): { own: unknown[]; rest: unknown } {
  const own: unknown[] = [];
  if (file.endsWith('.json')) {
    const parts = targets
      .flatMap((target) => Object.values(AGENTS).flatMap((agent) => agentParts(agent, target)))
      .filter((part) => `/${file}`.endsWith(`/${part.file}`));
    if (parts.length > 0) return splitAgentFile(parts, text);
    const scripts = targets.map(({ script }) => script.replace(/[^\w/]/gu, '.+?'));
    const runs = new RegExp(`node '?(${scripts.join('|')})`);
    const rest = pruned(parse(text), (entry) => runs.test(JSON.stringify(entry)) && own.push(entry) > 0);
    return { own, rest };
  }
  const whole = text.replaceAll('\r\n', '\n');
  const rest = withoutBlock(whole, targets.map(({ name }) => name).join('|')).replace(SNIPPET, '');
  const theirs = new Set(rest.split('\n'));
  own.push(...whole.split('\n').filter((line) => line && !theirs.has(line)));
  return { own, rest: rest.trim() === BARE_HOOK ? '' : rest.trim() };
}

/** Whose work the difference between two versions of such a file is. A missing file is an empty text. */
export function changedBy(
  targets: HookTarget[],
  file: string,
  before: string,
  after: string,
): 'app' | 'team' | 'both' {
  const [was, is] = [split(targets, file, before), split(targets, file, after)];
  if (same(was.own, is.own)) return 'team';
  return same(was.rest, is.rest) ? 'app' : 'both';
}
