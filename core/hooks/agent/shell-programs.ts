/** What a program's arguments say that it will do. Paths are still shell words. */
export interface Effect {
  /** Files that it changes. */
  writes?: string[];
  /** Files or whole folders that it changes or removes. */
  sweeps?: string[];
  /** Where it puts each of `from`: a file, or a folder to hold them. */
  copies?: { from: string[]; to: string };
  /** Why it is refused whatever its files are. */
  refusal?: string;
}

const SKIPS_HOOK = 'This command would switch off the commit hook that checks the approved scenarios.';

const isFlag = (word: string): boolean => word.startsWith('-');

export function operands(args: string[]): string[] {
  return args.filter((word) => word !== '' && !isFlag(word));
}

function copy(args: string[]): Effect {
  const from = operands(args);
  const named = args.findIndex((word) => /^(-t|--target-directory|-Destination)$/.test(word));
  const [to] = from.splice(named < 0 ? -1 : from.indexOf(args[named + 1] ?? ''), 1);
  return to ? { copies: { from, to } } : {};
}

function move(args: string[]): Effect {
  const { copies } = copy(args);
  return { copies, sweeps: copies?.from };
}

function git(all: string[]): Effect {
  const start = all.findIndex((word, at) => !isFlag(word) && !/^-[cC]$/.test(all[at - 1] ?? ''));
  const [name, ...args] = all.slice(start);
  const folder = all.slice(0, start).includes('-C') ? `${all[all.indexOf('-C') + 1]}/` : '';
  const within = (words: string[]): string[] =>
    words.map((word) => (isFlag(word) || word.startsWith('/') ? word : folder + word));
  if (all.slice(0, start).some((word) => /^core\.hookspath=/i.test(word))) return { refusal: SKIPS_HOOK };
  switch (name) {
    case 'rm':
      return { sweeps: operands(within(args)) };
    case 'mv':
      return move(within(args));
    case 'commit':
      return args.some((word) => /^(--no-verify|-[aqsv]*n[aqsvm]*)$/.test(word))
        ? { refusal: SKIPS_HOOK }
        : {};
    case 'config': {
      const key = args.findIndex((word) => /^core\.hookspath$/i.test(word));
      const changes = key < args.length - 1 || args.some((word) => word.includes('unset'));
      return key >= 0 && changes ? { refusal: SKIPS_HOOK } : {};
    }
    // Going back to HEAD or the index undoes an edit; taking a file from another commit makes one.
    case 'checkout': {
      const [source, ...files] = operands(args);
      const fromOther = source !== 'HEAD' && args[0] !== '--' && !args.some((word) => /^-[bB]$/.test(word));
      return fromOther ? { sweeps: within(files) } : {};
    }
    case 'restore':
      return /(^| )(--source[= ]|-s ?)(?! ?HEAD( |$))/.test(args.join(' '))
        ? { sweeps: operands(within(args)) }
        : {};
    default:
      return {};
  }
}

function amigos(args: string[]): Effect {
  const [name = '', next, ours] = operands(args);
  if (args.some((word) => /^(-h|--help|--dry-run)$/.test(word))) return {};
  if (name === 'install-hooks' && args.includes('--undo'))
    return { refusal: 'This command would remove the gate’s own set-up.' };
  if (name === 'merge-driver') return { writes: ours ? [ours] : [] };
  const approves =
    (name === 'evidence' && next === 'guard') ||
    /^(approve|lock|retire)$/.test(name) ||
    (name === 'key' && next !== undefined && next !== 'list');
  return approves
    ? {
        refusal: `“amigos ${name}” changes what is approved or who may approve, which is for a person to do.`,
      }
    : {};
}

function chmod([mode = '', ...files]: string[]): Effect {
  const stopsRunning = /^(0?[0246][0-7]{2}|\w*-\w*x\w*)$/.test(mode);
  return stopsRunning ? { writes: files.filter((file) => file.endsWith('pre-commit')) } : {};
}

const inPlace =
  (flag: RegExp) =>
  (args: string[]): Effect =>
    args.some((word) => flag.test(word)) ? { writes: operands(args) } : {};

const after =
  (flag: RegExp) =>
  (args: string[]): Effect => ({ writes: args.filter((_word, at) => flag.test(args[at - 1] ?? '')) });

const PROGRAMS: [RegExp, (args: string[]) => Effect][] = [
  [/^(rm|unlink|shred|trash|rimraf|del|remove-item|rename-item)$/, (args) => ({ sweeps: operands(args) })],
  [
    /^(tee|sponge|truncate|ed|ex|vim?|nano|patch|(set|add|clear)-content|out-file|new-item)$/,
    (args) => ({ writes: operands(args) }),
  ],
  [/^(cp|install|ln|rsync|copy-item)$/, copy],
  [/^(mv|move-item)$/, move],
  [/^g?sed$/, inPlace(/^(-[Ernsuz]*[iI]|--in-place)/)],
  [/^(perl|ruby)$/, inPlace(/^-[\dapnlw]*i/)],
  [/^(g?awk|yq)$/, inPlace(/^(-i|inplace|--inplace)$/)],
  [/^dd$/, (args) => ({ writes: args.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []) })],
  [/^(curl|sort)$/, after(/^(-[a-zA-Z]*o|--output)$/)],
  [/^wget$/, after(/^-[a-z]*O$/)],
  [/^chmod$/, chmod],
  [/^git$/, git],
  [/^((three-)?amigos|amigos\.js)$/, amigos],
];

export function effectOf(program: string, args: string[], assignments: string[]): Effect {
  const skips = assignments.some((word) =>
    /^((HUSKY|LEFTHOOK)=(0|false)$|(SKIP|LEFTHOOK_EXCLUDE)=.*amigos)/.test(word),
  );
  if (skips && program === 'git' && args.includes('commit')) return { refusal: SKIPS_HOOK };
  return PROGRAMS.find(([names]) => names.test(program))?.[1](args) ?? {};
}

const WRITING_CALL =
  /write_?(File|text|bytes)|appendFile|File\.(write|delete)|\bopen\([^)]*["'][wa>]b?\+?["']|\b(unlink|rmtree|rmSync|rename)|os\.(remove|replace)|inplace/i;

/** The paths that a short program in another language names, if it writes files at all. */
export function pathsInCode(code: string): string[] {
  if (!WRITING_CALL.test(code)) return [];
  const literal = (pattern: RegExp): string[] =>
    [...code.matchAll(pattern)].flatMap((match) => match[1] ?? []);
  const onlyRead = literal(
    /(?:\bopen|readFileSync|File\.read)\(\s*["']([^"']+)["']\s*(?:\)|,\s*(?:["'](?:rb?|utf-?8)["']|encoding))/g,
  );
  const paths = literal(/["'`]([\w./@-]+)["'`]/g);
  for (const file of onlyRead) if (paths.includes(file)) paths.splice(paths.indexOf(file), 1);
  return paths;
}

export function pathsInPatch(patch: string): string[] {
  return [
    ...patch.matchAll(/^(?:---|\+\+\+|rename from|\*\*\* (?:Update|Delete) File:) (?:[ab]\/)?([^\t\r\n]+)/gm),
  ].flatMap((match) => match[1] ?? []);
}
