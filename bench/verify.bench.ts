import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { AMIGOS, inTemporaryFolder, peakMegabytes, timeInTurns, type Figure, type Run } from './measure';

const SYLIUS = path.resolve(process.env.AMIGOS_CORPUS ?? '../shared/data', 'features/sylius');

const BARE_PARSE = `
import { readdirSync, readFileSync } from 'node:fs';
import { AstBuilder, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
let id = 0;
const parser = new Parser(new AstBuilder(() => String(id++)), new GherkinClassicTokenMatcher());
for (const file of readdirSync(process.argv[1], { recursive: true }))
  if (file.endsWith('.feature')) parser.parse(readFileSync(process.argv[1] + '/' + file, 'utf8'));`;

function amigos(cwd: string, ...args: string[]): string {
  const env = {
    ...process.env,
    AMIGOS_CONFIG_DIR: path.join(cwd, '.user'),
    AMIGOS_PASSPHRASE: 'for the benchmark',
  };
  return execFileSync(process.execPath, [AMIGOS, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
}

/** With `signed`, the key comes first, so that every approval has a signature of its own to check. */
function lockedSuite(cwd: string, copies: number, signed = false): Run {
  mkdirSync(cwd);
  for (let copy = 0; copy < copies; copy++)
    cpSync(SYLIUS, path.join(cwd, 'features', String(copy)), { recursive: true });
  amigos(cwd, 'init');
  if (signed) amigos(cwd, 'key', 'new', '--as', 'owner');
  amigos(cwd, 'lock', 'features', '--as', 'owner');
  return { args: [AMIGOS, 'verify'], cwd };
}

export async function measure(): Promise<Figure[]> {
  if (!existsSync(SYLIUS)) {
    console.log(`  Not measured: ${SYLIUS} is missing. Set AMIGOS_CORPUS.`);
    return [];
  }
  return inTemporaryFolder((folder) => {
    const runs = {
      bare: { args: ['--input-type=module', '-e', BARE_PARSE, SYLIUS] },
      unsigned: lockedSuite(path.join(folder, 'unsigned'), 1),
      signed: lockedSuite(path.join(folder, 'signed'), 1, true),
      tenfold: lockedSuite(path.join(folder, 'tenfold'), 10),
    };
    const { bare, unsigned, signed, tenfold } = timeInTurns(runs, 7);
    const against = (one: number, other: number): Pick<Figure, 'value' | 'unit' | 'detail'> => ({
      value: one / other,
      unit: '×',
      detail: `${one.toFixed(0)} ms against ${other.toFixed(0)} ms`,
    });
    return [
      { name: 'verify of Sylius, unsigned, against a bare parse', ...against(unsigned, bare), limit: 3 },
      { name: 'the same, signed', ...against(signed, bare), limit: 4 },
      { name: 'ten times the files, against one time', ...against(tenfold, unsigned), limit: 10 },
      {
        name: 'peak memory at ten times the files',
        value: peakMegabytes(runs.tenfold),
        unit: 'MB',
        limit: 500,
      },
    ];
  });
}
