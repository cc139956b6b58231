import { defineConfig } from 'vitest/config';
import { SlowestFirst } from './test/support/slowest-first.ts';

/** Loading the source takes longer than most of these files' tests, so they load it once for each worker. */
const SHARED = 'test/{code,core,gate,insight,pins,policy,preview,programs,property,screen,shell}/**/*.test.ts';

export default defineConfig({
  // As the build does, for the starter policy.
  plugins: [
    {
      name: 'yaml-as-text',
      transform: (text, id) => (id.endsWith('.yaml') ? `export default ${JSON.stringify(text)}` : undefined),
    },
  ],
  test: {
    // Tests often wait for other programs, so it takes three to keep two cores busy.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 240_000,
    hookTimeout: 480_000,
    projects: [
      { extends: true, test: { name: 'isolated', include: ['test/**/*.test.ts'], exclude: [SHARED] } },
      {
        extends: true,
        test: { name: 'shared', include: [SHARED], isolate: false, setupFiles: 'test/support/clean-slate.ts' },
      },
    ],
  },
});
