const OPEN = '# >>> ';
const CLOSE = '# <<< ';
/** As a name, it stands for the blocks of every workspace. */
export const ANY_WORKSPACE = 'amigos[\\w-]*';

/** The blocks called `name`, itself a pattern. A block at the end of a file with no last newline owns the one before it. */
function blockPattern(name: string): RegExp {
  const block = `^[ \\t]*${OPEN}(${name}): [^]*?^[ \\t]*${CLOSE}`;
  return new RegExp(`${block}\\1\\r?\\n|(?:\\r?\\n)?${block}\\2(?![^])`, 'gm');
}

export function lineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

export function hasBlock(text: string | null, name: string): boolean {
  return blockPattern(name).test(text ?? '');
}

/** Where the block stands, so that a newer one can take its place. */
export function blockStart(text: string, name: string): number | undefined {
  return blockPattern(name).exec(text)?.index;
}

/** What the blocks of every workspace in this text say. */
export function blocksIn(text: string): string[] {
  return (text.match(blockPattern(ANY_WORKSPACE)) ?? []).map((block) => block.replaceAll('\r', '').trim());
}

export function withoutBlock(text: string, name: string): string {
  return text.replace(blockPattern(name), '');
}

/** Puts `body` between comment markers at `offset`: the start of a line, or the end of the text. */
export function withBlock(
  text: string,
  name: string,
  body: string,
  offset = text.length,
  indent = 0,
): string {
  const eol = lineEnding(text);
  const block = [
    `${OPEN}${name}: written by "amigos install-hooks"; add --undo to remove it`,
    ...body.trimEnd().split('\n'),
    `${CLOSE}${name}`,
  ]
    .map((line) => line && ' '.repeat(indent) + line)
    .join(eol);
  const head = text.slice(0, offset);
  return head === '' || head.endsWith('\n') ? head + block + eol + text.slice(offset) : head + eol + block;
}
