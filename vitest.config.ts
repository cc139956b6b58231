import { defineConfig } from 'vitest/config';

export default defineConfig({
  // As the build does, for the starter policy.
  plugins: [
    {
      name: 'yaml-as-text',
      transform: (text, id) => (id.endsWith('.yaml') ? `export default ${JSON.stringify(text)}` : undefined),
    },
  ],
  test: { include: ['test/**/*.test.ts'], maxWorkers: 2, testTimeout: 120_000, hookTimeout: 300_000 },
});
