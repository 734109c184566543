/** One command of a shell line, with its quotes removed. */
export interface ShellCommand {
  words: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
  /** The files that its input is redirected from. */
  inputs: string[];
  /** Its here-documents. */
  text: string;
  /** The command that is piped into it. */
  fedBy?: ShellCommand;
}

const REDIRECT = /(?:\d*|&)(>>|>\||>&|>|<<<|<<-?|<&|<)/y;
const SEPARATOR = /\|\||&&|\|&?|[;&\n()`]|\$\(/y;
const COMMENT = /#.*/y;
const SPACE = /(?:[ \t\r]|\\\r?\n)+/y;
const SINGLE_QUOTED = /\$?'([^']*)'?/y;
const DOUBLE_QUOTED = /"((?:[^"\\]|\\[^]?)*)"?/y;
const ESCAPED = /\\([^]?)/y;
const PLAIN = /[^ \t\r\n'"\\;&|<>()`$]+|\$(?!\()/y;
// A quoted here-document, as in a commit message, is text whatever quotes it holds.
const QUOTED_DOCUMENT = /"\$\(cat <<-?\s*(['"]?)(\w+)\1\n([^]*?)\n\s*\2\s*\)"/y;

/** Splits a line as a POSIX shell would, near enough to see what it writes. Subshells show as commands `(` and `)`. */
export function parseShell(line: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const documents: { end: string; command: ShellCommand }[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const begin = (fedBy?: ShellCommand): ShellCommand => {
    const command = { words: [], outputs: [], inputs: [], text: '', fedBy };
    commands.push(command);
    return command;
  };
  const readWord = (): string => {
    for (let word = ''; ;) {
      const part =
        take(QUOTED_DOCUMENT)?.[3] ??
        take(SINGLE_QUOTED)?.[1] ??
        take(DOUBLE_QUOTED)?.[1]?.replace(/\\(["\\$`])/g, '$1') ??
        take(ESCAPED)?.[1] ??
        take(PLAIN)?.[0];
      if (part === undefined) return word;
      word += part;
    }
  };
  const readDocuments = (): void => {
    for (const { end, command } of documents.splice(0)) {
      for (let row; at < line.length && (row = take(/[^\n]*\n?/y)?.[0] ?? '').trim() !== end;)
        command.text += row;
    }
  };

  for (let command = begin(); at < line.length;) {
    if (take(SPACE) ?? take(COMMENT)) continue;
    const redirect = take(REDIRECT)?.[1];
    const separator = redirect ? undefined : take(SEPARATOR)?.[0];
    if (redirect) {
      take(SPACE);
      const word = readWord();
      if (redirect === '<<<') command.text += word;
      else if (redirect.startsWith('<<')) documents.push({ end: word, command });
      else if (word && !(redirect.endsWith('&') && /^(\d+|-)$/.test(word)))
        command[redirect.startsWith('>') ? 'outputs' : 'inputs'].push(word);
    } else if (separator) {
      if (separator === '\n') readDocuments();
      if (/[()]/.test(separator)) begin().words.push(separator.slice(-1));
      command = begin(separator === '|' || separator === '|&' ? command : undefined);
    } else command.words.push(readWord());
  }
  return commands;
}
