// The entry of gate.cjs. The hook runs before every tool call of an agent, so it loads nothing that it does not need.
if (process.argv.slice(2).join(' ') === 'hook')
  void import('./run-hook').then(({ runHook }) => runHook(process.argv[1]));
else void import('./gate-program').then(({ runGate }) => runGate(process.argv));
