import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include, exclude },
});

const separateSuites = ['browser', 'real-data', 'package'];

export default defineConfig({
  // graphql ships both CommonJS and ES modules; a schema built with one is rejected by the other.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      project(
        'product',
        ['test/**/*.test.ts'],
        separateSuites.map((suite) => `test/${suite}/**`),
      ),
      ...separateSuites.map((suite) => project(suite, [`test/${suite}/**/*.test.ts`])),
    ],
  },
});
