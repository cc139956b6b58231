// Builds dist/: the command, the Hermes plugin with its child, the library entry and the policy schema.
import { chmodSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const shared = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
// CommonJS starts faster than ESM, and one file faster than many.
const standalone = { ...shared, format: 'cjs', mainFields: ['module', 'main'], supported: { 'dynamic-import': false } };

await build({
  ...standalone,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/guard.js',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/guard.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
