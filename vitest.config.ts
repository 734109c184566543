import { defineConfig } from 'vitest/config';

const corpus = 'tests/corpus/*.test.ts';
const common = { setupFiles: ['tests/support/setup.ts'], testTimeout: 120_000, hookTimeout: 120_000 };
const unit = {
  name: 'unit',
  include: ['{shared,core,cli,electron,renderer,eval,tests}/**/*.test.ts'],
  exclude: [corpus],
};

// The corpus tests read other projects' files, which are not part of this repository.
const projects = process.env.AMIGOS_CORPUS
  ? [unit, { name: 'corpus', include: [corpus], testTimeout: 900_000 }]
  : [unit];

export default defineConfig({
  test: {
    globalSetup: ['tests/support/build-once.ts'],
    projects: projects.map((project) => ({ test: { ...common, ...project } })),
  },
});
