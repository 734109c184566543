import path from 'node:path';
import { expandGlob, filesUnder, globPattern } from './expand-glob';
import { parseShell, type ShellCommand } from './parse-shell';
import { isFolder, textOf } from './read-file';
import { effectOf, operands, pathsInCode, pathsInPatch } from './shell-programs';

/** A path that a shell line evidently changes, or a reason to refuse the line as it is. */
export type ShellWrite =
  | {
      path: string;
      /** Which files in it go too, if it is a folder. */
      sweep?: (file: string) => boolean;
    }
  | { refusal: string };

interface Shell {
  cwd: string;
  variables: Map<string, string[]>;
}

const WRAPPER =
  /^(sudo|env|command|exec|time|timeout|nice|nohup|npx|pnpm|yarn|bunx|do|then|else|if|while|export|[!{]|-.*|\d+s?)$/;
const ASSIGNMENT = /^(\w+)=(.*)$/s;
/** Stands for the value of a variable that cannot be known. No path holds it. */
const UNKNOWN = '\0';
const everything = (): boolean => true;

/** A word's values, with the variables that the line itself has set. */
function substitute(word: string, shell: Shell): string[] {
  const [whole, braced, bare] = /\$\{(\w+)\}|\$(\w+)|^~(?=\/)/.exec(word) ?? [];
  if (!whole) return [word];
  const name = braced ?? bare ?? 'HOME';
  const values = name === 'PWD' ? [shell.cwd] : (shell.variables.get(name) ?? [process.env[name] ?? UNKNOWN]);
  const at = word.indexOf(whole);
  const tails = substitute(word.slice(at + whole.length), shell).slice(0, 100);
  return values.flatMap((value) => tails.map((tail) => word.slice(0, at) + value + tail));
}

function* pathsOf(words: string[] | undefined, shell: Shell): Generator<string> {
  for (const word of words ?? [])
    for (const value of substitute(word, shell))
      if (value && !value.includes(UNKNOWN)) yield* expandGlob(shell.cwd, value);
}

function split(words: string[]): { program: string; args: string[]; assignments: string[] } {
  const found = words.findIndex((word) => !ASSIGNMENT.test(word) && !WRAPPER.test(word));
  const start = found < 0 ? words.length : found;
  const script = words[start] === 'node' && /amigos(\.js)?$/.test(words[start + 1] ?? '') ? 1 : 0;
  return {
    program: path.basename(words[start + script] ?? '').toLowerCase(),
    args: words.slice(start + script + 1),
    assignments: words.slice(0, start).filter((word) => ASSIGNMENT.test(word)),
  };
}

/** Whether a command that is handed files by `find` or `xargs` changes them. */
function changesItsFiles(words: string[]): boolean {
  const { program, args } = split(words);
  const { writes = [], sweeps = [] } = effectOf(program, args.includes('{}') ? args : [...args, '{}'], []);
  return [...writes, ...sweeps].includes('{}');
}

/** The files that a `find`, `grep -l` or `ls` would list. */
function* listed({ words }: ShellCommand, shell: Shell): Generator<ShellWrite> {
  const { program, args } = split(words);
  if (program === 'find') {
    const tests = args.findIndex((word) => /^[-!(]/.test(word));
    const names = args.flatMap((word, at) => {
      const negated = /^(!|-not)$/.test(args[at - 2] ?? '');
      if (negated || !/^-i?(name|path)$/.test(args[at - 1] ?? '')) return [];
      return globPattern(`*/${word.replace(/^\.\//, '')}`);
    });
    if (names.length === 0 && args.some((word) => /^-(empty|i?regex|size|newer|[acm](time|min))$/.test(word)))
      return;
    const sweep = (file: string): boolean =>
      names.length === 0 || names.some((name) => name.test(file.replaceAll(path.sep, '/')));
    const starts = tests < 0 ? args : args.slice(0, tests);
    for (const start of pathsOf(starts.length > 0 ? starts : ['.'], shell)) yield { path: start, sweep };
  } else if (/^(grep|rg)$/.test(program)) {
    const [sought = '', ...places] = operands(args);
    const only = args.flatMap((word) => /^--include=(.+)/.exec(word)?.[1] ?? []).map(globPattern);
    const sweep = (file: string): boolean =>
      (only.length === 0 || only.some((name) => name.test(path.basename(file)))) &&
      (textOf(file) ?? '').includes(sought);
    for (const place of pathsOf(places.length > 0 ? places : ['.'], shell)) yield { path: place, sweep };
  } else for (const file of pathsOf(operands(args), shell)) yield { path: file };
}

function* copied({ from, to }: { from: string[]; to: string }, shell: Shell): Generator<ShellWrite> {
  for (const target of pathsOf([to], shell)) {
    if (!isFolder(target)) {
      yield { path: target };
      continue;
    }
    for (const word of from) {
      for (const source of pathsOf([word], shell)) {
        const place = word.endsWith('/.') ? target : path.join(target, path.basename(source));
        if (!isFolder(place)) yield { path: place };
        else
          for (const file of filesUnder(source))
            yield { path: path.join(place, path.relative(source, file)) };
      }
    }
  }
}

/** The paths inside what a program is given to carry out: a patch, or code in another language. */
function pathsInInput(command: ShellCommand, program: string, args: string[], shell: Shell): string[] {
  const given = [...args, command.text, command.fedBy?.text, ...(command.fedBy?.words ?? [])].join('\n');
  if (/^(python[\d.]*|node|ruby|perl|php|deno|bun)$/.test(program)) return pathsInCode(given);
  const patches = /^(apply_)?patch$/.test(program) || (program === 'git' && args.includes('apply'));
  if (!patches || args.some((word) => /^--(check|stat|dry-run)$/.test(word))) return [];
  const files = pathsOf([...operands(args), ...command.inputs, ...(command.fedBy?.words ?? [])], shell);
  return pathsInPatch([given, ...[...files].map(textOf)].join('\n'));
}

function* writesOf(command: ShellCommand, shell: Shell): Generator<ShellWrite> {
  const { program, args, assignments } = split(command.words);
  for (const word of assignments) {
    const [, name = '', value = ''] = ASSIGNMENT.exec(word) ?? [];
    // `name=$(command)` arrives with its value cut off.
    shell.variables.set(name, substitute(value || UNKNOWN, shell));
  }
  for (const file of pathsOf(command.outputs, shell)) yield { path: file };

  if (/^(cd|pushd|set-location)$/.test(program)) {
    const [folder = path.resolve('/', UNKNOWN)] = pathsOf(operands(args), shell);
    shell.cwd = folder;
  } else if (program === 'for')
    shell.variables.set(
      args[0] ?? '',
      args.slice(2).flatMap((word) => substitute(word, shell)),
    );
  else if (/^((ba|da|z)?sh|eval|pwsh|powershell)$/.test(program)) {
    const inline = program === 'eval' || args.some((word) => /^-(\w*c|Command)$/.test(word));
    const script = args.slice(args.findIndex((word) => !word.startsWith('-'))).join(' ');
    yield* shellWrites(inline ? script : command.text, shell.cwd, shell.variables);
  } else if (program === 'find') {
    const run = args.findIndex((word) => /^-exec(dir)?$/.test(word));
    if (args.includes('-delete') || (run >= 0 && changesItsFiles(args.slice(run + 1))))
      yield* listed(command, shell);
  } else if (program === 'xargs') {
    if (command.fedBy && changesItsFiles(args.slice(args[0] === '-I' ? 2 : 0)))
      yield* listed(command.fedBy, shell);
  } else {
    const { writes = [], sweeps, copies, refusal } = effectOf(program, args, assignments);
    if (refusal) yield { refusal };
    for (const file of pathsOf([...writes, ...pathsInInput(command, program, args, shell)], shell))
      yield { path: file };
    for (const file of pathsOf(sweeps, shell)) yield { path: file, sweep: everything };
    if (copies) yield* copied(copies, shell);
  }
}

/** What a shell line evidently writes. It runs nothing, so a write that is hidden in a script goes unseen. */
export function* shellWrites(
  line: string,
  cwd: string,
  variables = new Map<string, string[]>(),
): Generator<ShellWrite> {
  const shell = { cwd, variables };
  const outer: string[] = [];
  for (const command of parseShell(line)) {
    if (command.words[0] === '(') outer.push(shell.cwd);
    else if (command.words[0] === ')') shell.cwd = outer.pop() ?? shell.cwd;
    else yield* writesOf(command, shell);
  }
}
