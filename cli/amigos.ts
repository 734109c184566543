#!/usr/bin/env node
// Two commands must start quickly, and have bundles of their own. The hook runs before every tool call of an agent.
import { compileBundle } from './code-cache';

// Not a literal in the call, so that the bundler leaves it alone.
const GATE_SCRIPT = ['..', 'gate', 'gate.cjs'].join('/');

// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would first scan the script for exports.
if (process.argv.slice(2).join(' ') === 'hook') require(GATE_SCRIPT);
else if (process.argv[2] === 'table')
  compileBundle(`${__dirname}/table-program.js`).runInThisContext()(require);
else void import('./program').then(({ runProgram }) => runProgram(process.argv));
