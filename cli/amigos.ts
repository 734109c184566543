#!/usr/bin/env node
// Three commands must start quickly, and have bundles of their own. The hook runs before every tool call of an agent.
import { compileBundle, runCode } from './host/code-cache';

const run = (bundle: string): void => runCode(compileBundle(`${__dirname}/${bundle}`), require);

if (process.argv.slice(2).join(' ') === 'hook') run('hook-program.js');
else if (process.argv[2] === 'table' || process.argv[2] === 'verify') run(`${process.argv[2]}-program.js`);
else void import('./program').then(({ runProgram }) => runProgram(process.argv));
