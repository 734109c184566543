const MOST_LINES = 12;
const LONGEST_LINE = 240;

const COLOUR = /\p{Cc}\[[\d;?]*[a-zA-Z]/gu;
const STACK_FRAME = /^\s*(at\s.*[\d)]|at ✽.*|\.\.\. \d+ more|✽\..*|node:internal.*|\^+)\s*$/;
const PASSED_STEP = /^\s*[✔✓]/;
const TROUBLE = /error|fail|exception|assert|expected|cannot|can't|could not|not found|undefined|denied/i;

function readableLines(text: string): string[] {
  return text
    .replace(COLOUR, '')
    .split(/[\r\n]+/)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
    .map((line) => line.replace(/[^\P{Cc}\t]/gu, '').trimEnd())
    .filter((line) => line && !STACK_FRAME.test(line));
}

/** The start of a step's error, without its stack. */
export function errorLines(message: string): string[] {
  // cucumber-js adds a diff of its own to Node's, with the signs the other way round.
  const once = message.replace(COLOUR, '').replace(/(\+ actual - expected.*?)\+ expected - actual.*/s, '$1');
  return readableLines(once).slice(0, MOST_LINES / 2);
}

/** The first lines of a command's output that speak of trouble, and its closing summary. */
export function tellingLines(output: string): string[] {
  const lines = readableLines(output);
  const summary = lines.splice(-MOST_LINES / 3);
  const trouble = [...new Set(lines.filter((line) => TROUBLE.test(line) && !PASSED_STEP.test(line)))];
  return [...trouble.slice(0, MOST_LINES - summary.length), ...summary];
}
