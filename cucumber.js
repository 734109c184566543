import { execSync } from 'node:child_process';

// The scenarios run the built command.
if (!process.env.AMIGOS_BUILT) execSync('npm run --silent build', { stdio: 'inherit' });

export default {
  import: ['features/steps/typescript.js', 'features/steps/*.ts'],
  format: ['progress'],
  parallel: 2,
};
