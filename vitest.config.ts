import { defineConfig } from 'vitest/config';

const corpus = 'tests/corpus/*.test.ts';
const install = 'tests/install.test.ts';
const common = { setupFiles: ['tests/support/setup.ts'], testTimeout: 120_000, hookTimeout: 120_000 };
const unit = {
  name: 'unit',
  include: ['{shared,core,cli,electron,renderer,eval,tests}/**/*.test.ts'],
  exclude: [corpus, install],
};

// The corpus tests read other projects' files, which are not part of this repository.
const projects = [
  unit,
  { name: 'install', include: [install], testTimeout: 900_000 },
  ...(process.env.AMIGOS_CORPUS ? [{ name: 'corpus', include: [corpus], testTimeout: 900_000 }] : []),
];

export default defineConfig({
  test: {
    globalSetup: ['tests/support/build-once.ts'],
    projects: projects.map((project) => ({ test: { ...common, ...project } })),
  },
});
