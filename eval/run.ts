import path from 'node:path';
import { replaceFile } from '../core/files/replace-file';
import { configFolder } from '../core/workspace/config-folder';
import { evalCommand, evaluate, printMeasures, type EvalFlags } from './evaluate';
import { exchange, type Exchanged } from './exchange';
import { describeExchange, inventionsIn, summariseExchanges } from './exchange-score';
import { readRepositoryCases } from './repository-cases';

interface ExchangeFlags {
  reviewer: string;
  only?: string[];
}

async function scoreExchanges(folder: string, { reviewer, only }: ExchangeFlags): Promise<void> {
  const all: Exchanged[] = [];
  for (const testCase of readRepositoryCases().filter(({ name }) => only?.includes(name) ?? true))
    all.push(await exchange(path.resolve(folder), testCase, reviewer));
  for (const heldOut of [false, true]) {
    const some = all.filter((one) => one.heldOut === heldOut && one.progress.rounds > 0);
    if (some.length === 0) continue;
    console.log(`\n${some.length} stories ${heldOut ? 'kept out of' : 'used in'} the tuning`);
    printMeasures(summariseExchanges(some));
  }
  replaceFile(path.join(folder, 'reading.md'), `${all.map(describeExchange).join('\n\n')}\n`);
  for (const wanted of all.flatMap(({ waitsFor }) => waitsFor)) console.log(`Waiting for ${wanted}`);
  if (all.some((one) => inventionsIn(one).length > 0)) process.exitCode = 1;
}

const program = evalCommand({ rounds: 8 })
  .name('npm run eval --')
  .description('Scores the reviewer that “amigos models” shows. A hosted model is paid for by the token.')
  .option('--offline', 'score the built-in rules, even if a model is set up')
  .action(async (flags: EvalFlags) => {
    const user = { configFolder: configFolder(process.env), env: process.env };
    if (!(await evaluate(user, flags))) process.exitCode = 1;
  });

program
  .command('exchange')
  .description(
    'score any model on the stories in repositories: answer each file in requests/ in answers/, and run it again',
  )
  .argument('<folder>', 'where the requests, answers and workspaces are kept')
  .option('--reviewer <name>', 'the model’s name', 'model')
  .option('--only <stories...>', 'only these stories')
  .action(scoreExchanges);

await program.parseAsync();
