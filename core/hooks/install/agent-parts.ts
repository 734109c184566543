import path from 'node:path';
import { isDeepStrictEqual as same } from 'node:util';
import { parse as parseToml, stringify as printToml, TomlError } from 'smol-toml';
import { Failure } from '../../../shared/contract/failure';
import type { Agent, HookFile, ServerFile } from '../../../shared/hooks/agents';
import { GATE_SCRIPT } from '../../../shared/hooks/set-up';
import { hasBlock, withBlock, withoutBlock } from '../../files/marked-block';
import { addToJson, addToJsonList, jsonList, jsonValue, removeFromJson } from './edit-json';
import { hookLine, isHookLine } from './hook-line';
import type { HookTarget } from './target';

/** A workspace's entry in one of an agent's files. Null stands for no file. */
export interface AgentPart {
  file: string;
  add(text: string | null): string;
  remove(text: string): string | null;
  /** The entries that `remove` would take out. */
  own(text: string): unknown[];
  /** Whether the team has an entry of this name, which is then left as it is. */
  isTaken?(text: string): boolean;
}

interface Entry {
  command?: unknown;
  hooks?: (Entry | null)[];
}

const orNew = (text: string | null, skeleton = {}): string =>
  text?.trim() ? text : `${JSON.stringify(skeleton, null, 2)}\n`;

function hookPart(target: HookTarget, place: HookFile): AgentPart {
  const { file, event, matcher, fields, flat, skeleton } = place;
  const list = ['hooks', event];
  const entries = (text: string): (Entry | null)[] => jsonList(text, place, list) as (Entry | null)[];
  const hooksOf = (entry: Entry | null): (Entry | null)[] =>
    Array.isArray(entry?.hooks) ? entry.hooks : [entry];
  const isOwn = (hook: Entry | null): boolean => isHookLine(target, hook?.command);

  function remove(text: string): string | null {
    if (!text.includes(GATE_SCRIPT)) return text;
    for (const [at, entry] of entries(text).entries()) {
      const hooks = hooksOf(entry);
      const own = hooks.findIndex(isOwn);
      if (own < 0) continue;
      const rest = removeFromJson(
        text,
        place,
        hooks.length === 1 ? [...list, at] : [...list, at, 'hooks', own],
      );
      return rest === null || rest === orNew(null, skeleton) ? null : remove(rest);
    }
    return text;
  }

  const own = (text: string): unknown[] => entries(text).filter((entry) => hooksOf(entry).some(isOwn));

  function add(text: string | null): string {
    const hook = { type: 'command', command: hookLine(target, place), ...fields };
    const entry = flat ? { matcher, ...hook } : { matcher, hooks: [hook] };
    const settings = orNew(text, skeleton);
    if (same(own(settings), [entry])) return settings;
    return addToJsonList(orNew(remove(settings), skeleton), place, list, entry);
  }

  return { file, add, remove, own };
}

/** The command is looked for on the PATH. Through npx, a stranger's package of that name could be fetched. */
function serverEntry({ folder }: HookTarget, { fields, top }: ServerFile): object {
  const where = path.posix.join(top ?? '', folder).replace(/^-/, './-');
  return { ...fields, command: 'amigos', args: where === '.' ? ['mcp'] : ['mcp', where] };
}

function jsonServerPart(target: HookTarget, place: ServerFile): AgentPart {
  const keys = [place.key, target.name];
  const entry = serverEntry(target, place);
  const found = (text: string): unknown =>
    text.includes(target.name) ? jsonValue(text, place, keys) : undefined;
  const isOwn = (text: string): boolean => same(found(text), entry);
  return {
    file: place.file,
    add: (text) => (text && found(text) !== undefined ? text : addToJson(orNew(text), place, keys, entry)),
    remove: (text) => (isOwn(text) ? removeFromJson(text, place, keys) : text),
    own: (text) => (isOwn(text) ? [entry] : []),
    isTaken: (text) => found(text) !== undefined && !isOwn(text),
  };
}

function tomlServerPart(target: HookTarget, place: ServerFile): AgentPart {
  const { file, key } = place;
  const { name } = target;
  const entry = serverEntry(target, place);
  const block = printToml({ [key]: { [name]: entry } });

  function serverIn(text: string): unknown {
    try {
      return (parseToml(text.replace(/^\uFEFF/, ''))[key] as Record<string, unknown> | undefined)?.[name];
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const cause = error.message.split('\n')[0]?.replace(/^Invalid TOML document: /, '');
      throw new Failure('invalid-file', `This is not valid TOML: ${cause}.`, { file, line: error.line });
    }
  }
  // Keys that a team adds to the table, in the block or after it, make the entry theirs.
  const isTaken = (text: string): boolean => {
    const found = serverIn(text);
    return (
      found !== undefined && !(hasBlock(text, name) && printToml({ [key]: { [name]: found } }) === block)
    );
  };
  const isOwn = (text: string): boolean => hasBlock(text, name) && !isTaken(text);

  function add(text: string | null): string {
    if (text && serverIn(text) !== undefined) return text;
    const added = withBlock(withoutBlock(text ?? '', name), name, block);
    try {
      serverIn(added);
    } catch {
      throw new Failure('invalid-file', `No server can be added to “${key}” as it is. Write it as a table.`, {
        file,
      });
    }
    return added;
  }

  return {
    file,
    add,
    remove: (text) => (isOwn(text) ? withoutBlock(text, name) || null : text),
    own: (text) => (isOwn(text) ? [entry] : []),
    isTaken,
  };
}

export function agentParts({ hook, servers }: Agent, target: HookTarget): AgentPart[] {
  return [
    ...(hook ? [hookPart(target, hook)] : []),
    ...servers.map((place) =>
      (place.file.endsWith('.toml') ? tomlServerPart : jsonServerPart)(target, place),
    ),
  ];
}
