import { failureStatus } from './failure-status';

// The entry of gate.cjs. The hook runs before every tool call of an agent, so it loads nothing else.
const running =
  process.argv.slice(2).join(' ') === 'hook'
    ? import('./run-hook').then(({ runHook }) => runHook(__dirname))
    : import('./gate-program').then(({ runGate }) => runGate(process.argv));

running.catch((error: Error) => {
  console.error(
    `${__filename} cannot start (${error.message}). Run “amigos install-hooks” to write it again.`,
  );
  process.exitCode = failureStatus();
});
