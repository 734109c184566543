#!/usr/bin/env node
// Three commands must start quickly, and have bundles of their own. The hook runs before every tool call of an agent.
import { compileBundle } from './code-cache';

const run = (bundle: string): void => compileBundle(`${__dirname}/${bundle}`).runInThisContext()(require, {});

if (process.argv.slice(2).join(' ') === 'hook') run('../gate/gate.cjs');
else if (process.argv[2] === 'table' || process.argv[2] === 'verify') run(`${process.argv[2]}-program.js`);
else void import('./program').then(({ runProgram }) => runProgram(process.argv));
