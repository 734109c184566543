// The entry of gate.cjs. The hook runs before every tool call of an agent, and Node would take as long to parse the
// other commands as to start. So they stand compressed in a comment, and are compiled only when called.
import { readFileSync } from 'node:fs';
import { AstBuilder, compile, dialects, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type * as Commands from './gate-program';
import { PACKED, SHARED_LIBRARY } from './layout';
import { runHook } from './run-hook';

async function loadCommands(): Promise<typeof Commands> {
  const packed =
    readFileSync(__filename, 'utf8')
      .split('\n')
      .find((line) => line.startsWith(PACKED)) ?? '';
  const { brotliDecompressSync } = await import('node:zlib');
  const code = brotliDecompressSync(Buffer.from(packed.slice(PACKED.length), 'base64')).toString();
  // Only what they use, so that the rest of the library stays out of the script.
  const gherkin = { AstBuilder, compile, dialects, GherkinClassicTokenMatcher, Parser };
  const loaded = { exports: {} };
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The script is CommonJS, which starts sooner.
  const load = (id: string): unknown => (id === SHARED_LIBRARY ? gherkin : require(id));
  new Function('module', 'require', code)(loaded, load);
  return loaded.exports as typeof Commands;
}

// `amigos hook` runs the product's own copy, which stands in no workspace of the user's.
const home = require.main === module ? __dirname : undefined;

if (process.argv.slice(2).join(' ') === 'hook') void runHook(home);
else void loadCommands().then(({ runGate }) => runGate(process.argv));
