#!/usr/bin/env node
// The hook runs before every tool call of an agent. The gate script is built to start quickly, so it does that work.
// Not a literal in the call, so that the bundler leaves it alone.
const GATE_SCRIPT = ['..', 'gate', 'gate.cjs'].join('/');
// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would first scan the script for exports.
if (process.argv.slice(2).join(' ') === 'hook') require(GATE_SCRIPT);
else void import('./program').then(({ runProgram }) => runProgram(process.argv));

export {};
