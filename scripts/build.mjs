// Builds dist/: the command, the Hermes plugin with its child, the library entry and the policy schema.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundledLicences } from './licences.mjs';

const shared = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning', loader: { '.yaml': 'text' } };
// CommonJS starts faster than ESM, and one file faster than many.
const standalone = { ...shared, format: 'cjs', mainFields: ['module', 'main'], supported: { 'dynamic-import': false } };

const command = await build({
  ...standalone,
  metafile: true,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/guard.js',
  banner: { js: '#!/usr/bin/env node\n// The guard command of Hermes Guard.' },
});
chmodSync('dist/guard.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');

await build({
  ...shared,
  format: 'esm',
  packages: 'external',
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.mjs',
});
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});

const schemaWriter = await build({ ...standalone, entryPoints: ['scripts/policy-schema.ts'], write: false });
execFileSync(process.execPath, ['-', 'dist'], { input: schemaWriter.outputFiles[0].text });

rmSync('dist/plugin', { recursive: true, force: true });
cpSync('src/adapter/hermes/plugin', 'dist/plugin', {
  recursive: true,
  filter: (path) => !path.endsWith('__pycache__'),
});
const child = await build({
  ...standalone,
  metafile: true,
  entryPoints: ['src/adapter/hermes/child.ts'],
  outfile: 'dist/plugin/child.cjs',
});

copyFileSync('src/adapter/hermes/doctor/probe.py', 'dist/probe.py');
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', bundledLicences([command.metafile, child.metafile]));
