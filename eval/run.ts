import { configFolder } from '../core/workspace/config-folder';
import { evalCommand, evaluate, type EvalFlags } from './evaluate';

const flags = evalCommand({ rounds: 8 })
  .name('npm run eval --')
  .description('Scores the reviewer that “amigos models” shows. A hosted model is paid for by the token.')
  .option('--offline', 'score the built-in rules, even if a model is set up')
  .parse()
  .opts<EvalFlags>();

if (!(await evaluate({ configFolder: configFolder(process.env), env: process.env }, flags)))
  process.exitCode = 1;
