import { defineConfig } from 'vitest/config';

const corpus = 'tests/corpus/*.test.ts';
const install = 'tests/install.test.ts';
// These stand beside their code, but drive whole stories through the dispatcher.
const wholeStories = '{core/api,core/personas,core/trackers,cli/mcp}/*.test.ts';
const common = { setupFiles: ['tests/support/setup.ts'], testTimeout: 120_000, hookTimeout: 120_000 };
const built = { globalSetup: ['tests/support/build-once.ts'] };

const projects = [
  // A test that stands beside its code needs no build.
  {
    name: 'unit',
    include: ['{shared,core,cli,electron,renderer,eval}/**/*.test.ts'],
    exclude: [wholeStories],
  },
  { name: 'flows', include: ['tests/**/*.test.ts', wholeStories], exclude: [corpus, install], ...built },
  { name: 'install', include: [install], testTimeout: 900_000, ...built },
  // The corpus tests read other projects' files, which are not part of this repository.
  ...(process.env.AMIGOS_CORPUS
    ? [{ name: 'corpus', include: [corpus], testTimeout: 900_000, ...built }]
    : []),
];

export default defineConfig({
  test: { projects: projects.map((project) => ({ test: { ...common, ...project } })) },
});
