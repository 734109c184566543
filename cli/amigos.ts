#!/usr/bin/env node
// The hook runs before every tool call of an agent, so it skips the other commands and their libraries.
if (process.argv.slice(2).join(' ') === 'hook') await (await import('./gate/run-hook')).runHook();
else await (await import('./program')).runProgram(process.argv);

export {};
