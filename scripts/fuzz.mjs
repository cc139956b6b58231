// Runs the fuzzer, which is TypeScript, as one bundle. Its arguments are described in test/fuzz/main.ts.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const outfile = 'node_modules/.cache/fuzz.mjs';

/** The tests' helpers find files beside their own source. */
const keepLocations = {
  name: 'keep-locations',
  setup(bundler) {
    bundler.onLoad({ filter: /\/test\/support\/.*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
      loader: 'ts',
    }));
  },
};

await build({
  entryPoints: ['test/fuzz/main.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  loader: { '.yaml': 'text' },
  plugins: [keepLocations],
  logLevel: 'warning',
});
await import(pathToFileURL(outfile).href);
