// Builds dist/: the command, the Hermes plugin with its child, the library entry and the policy schema.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCommand, escapeBeyondAscii } from './command.mjs';
import { lazyConfusables } from './lazy-confusables.mjs';
import { lazyRules } from './lazy-rules.mjs';
import { bundledLicences } from './licences.mjs';
import { buildMcp } from './mcp-bundle.mjs';

const shared = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning', loader: { '.yaml': 'text' } };
// CommonJS starts faster than ESM, and one file faster than many.
// yaml's build for Node cannot be trimmed, and looks at the environment for every token.
const alias = { yaml: './node_modules/yaml/browser/index.js' };
const standalone = {
  ...shared,
  alias,
  plugins: [lazyRules, lazyConfusables],
  format: 'cjs',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
};

mkdirSync('dist', { recursive: true });
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const command = await buildCommand(standalone);
const mcp = await buildMcp(standalone);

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
  // Node keeps the source in memory for as long as the child lives.
  minify: true,
  entryPoints: ['src/adapter/hermes/child.ts'],
  outfile: 'dist/plugin/child.cjs',
});
escapeBeyondAscii('dist/plugin/child.cjs');
await build({ ...standalone, entryPoints: ['src/adapter/hermes/reviewer.ts'], outfile: 'dist/plugin/reviewer.cjs' });

copyFileSync('src/adapter/hermes/doctor/probe.py', 'dist/probe.py');
copyFileSync('src/adapter/hermes/health/in_hermes.py', 'dist/in_hermes.py');
copyFileSync('src/update/state/databases.py', 'dist/databases.py');
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', bundledLicences([command, mcp, child.metafile]));
