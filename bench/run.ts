import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import type { Figure } from './measure';
import '../scripts/build';

// Extra certificates make every Node process start slowly, which would flatter each ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const SUFFIX = '.bench.ts';
const wanted = process.argv.slice(2);
const names = readdirSync('bench')
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names.filter((candidate) => wanted.length === 0 || wanted.includes(candidate))) {
  console.log(`\n${name}`);
  const { measure } = (await import(`./${name}${SUFFIX}`)) as { measure: () => Promise<Figure[]> };
  for (const { name: label, value, unit, limit, detail } of await measure()) {
    const missed = limit !== undefined && !(value <= limit);
    const verdict = limit === undefined ? '' : ` (${missed ? 'OVER' : 'within'} ${limit} ${unit})`;
    console.log(
      `  ${label}: ${value.toFixed(unit === '×' ? 2 : 1)} ${unit}${verdict}${detail ? `; ${detail}` : ''}`,
    );
    if (missed) process.exitCode = 1;
  }
}
