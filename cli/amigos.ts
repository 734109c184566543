#!/usr/bin/env node
// The hook runs before every tool call of an agent, so it loads nothing else.
if (process.argv.slice(2).join(' ') === 'hook')
  void import('./gate-script/run-hook').then(({ runHook }) => runHook());
else void import('./program').then(({ runProgram }) => runProgram(process.argv));
