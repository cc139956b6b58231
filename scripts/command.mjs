// Builds the guard command: a small launcher, the bundles that it starts, and the quick ones' compiled code.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { lazyCatalogue } from './lazy-catalogue.mjs';
import { lazyScreens } from './lazy-screens.mjs';
import { separateMcp } from './mcp-bundle.mjs';

/** Guard's analysis knows its own command by this line, whatever the file is called. */
const MARK = '// The guard command of Hermes Guard.';
/** Nothing in it is denied: the screens would be skipped, and their code left out. */
const WARM_UP = 'cd src && curl -s https://example.com; git log -3 | grep -n "$PWD" | head > ~/out.txt; ls; cat a.txt';

/** commander imports this module for a feature that Guard does not use, and loading it takes milliseconds. */
const lazyChildProcess = {
  name: 'lazy-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ namespace }) =>
      namespace === 'lazy' ? { external: true } : { path: 'child_process', namespace: 'lazy' },
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: ['spawn', 'spawnSync', 'execFile', 'execFileSync']
        .map((name) => `export const ${name} = (...args) => require('node:child_process').${name}(...args);`)
        .join('\n'),
    }));
  },
};

/** Large and seldom needed, so each is a file of its own that a check does not have to read. */
const SET_APART = { unhomoglyph: 'confusables', '@secretlint/secretlint-rule-preset-recommend': 'secret-rules' };

const setApart = {
  name: 'set-apart',
  setup(bundler) {
    for (const [name, file] of Object.entries(SET_APART))
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: `./${file}.js`, external: true }));
  },
};

export async function buildCommand(options) {
  const bundle = await build({
    ...options,
    metafile: true,
    minify: true,
    plugins: [...options.plugins, separateMcp],
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.js',
    banner: { js: MARK },
  });
  for (const name of ['quick', 'quick-hook']) {
    await build({
      ...options,
      minify: true,
      plugins: [...options.plugins, lazyChildProcess, lazyCatalogue, lazyScreens, setApart],
      entryPoints: [`src/cli/${name}.ts`],
      outfile: `dist/${name}.js`,
      banner: { js: '(function (require, __dirname, __filename) {' },
      footer: { js: '})' },
    });
    escapeBeyondAscii(`dist/${name}.js`);
  }
  const entryPoints = Object.entries(SET_APART).map(([name, out]) => ({ in: name, out }));
  await build({ ...options, minify: true, plugins: [], entryPoints, outdir: 'dist' });
  const banner = { js: `#!/usr/bin/env node\n${MARK}` };
  await build({ ...options, entryPoints: ['src/cli/launcher.ts'], outfile: 'dist/guard.js', banner });
  chmodSync('dist/guard.js', 0o755);
  saveCompiledCode('quick', ['check', '--command', WARM_UP]);
  const call = { session_id: 'build', cwd: '/', tool_name: 'Bash', tool_input: { command: WARM_UP } };
  saveCompiledCode('quick-hook', ['hook', 'claude'], JSON.stringify(call));
  return bundle.metafile;
}

/** esbuild leaves such characters in patterns. A single one makes the whole text slow to decode, and twice as large. */
export function escapeBeyondAscii(file) {
  const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escapeUnit));
}

/** V8 compiles a function when it is first called, so the code is saved after a real run. */
function saveCompiledCode(name, args, input) {
  const home = mkdtempSync(join(tmpdir(), 'guard-build-'));
  copyFileSync('examples/guard-policy.yaml', join(home, 'guard-policy.yaml'));
  const cache = resolve(`dist/${name}.cache`);
  writeFileSync(cache, '');
  writeFileSync(
    join(home, 'warm-up.cjs'),
    `const { quick } = require(${JSON.stringify(resolve('dist/guard.js'))});
    process.on('exit', () => {
      require('node:fs').writeFileSync(${JSON.stringify(cache)}, quick.createCachedData());
      process.exitCode = 0;
    });`,
  );
  try {
    const env = { HOME: home, HERMES_HOME: home };
    execFileSync(process.execPath, ['warm-up.cjs', ...args], { cwd: home, env, input });
  } finally {
    rmSync(home, { recursive: true });
  }
}
