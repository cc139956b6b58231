// JavaScript's development tools. They load the project's configuration and plugins, which are code, so they are `run`.
import type { OptionEntry, ProgramEntry, Programs } from '../entry.ts';

const REWRITES: OptionEntry = { operands: 'edit' };
/** The flags are listed so that they are not taken for the start of a longer option. */
const TOOL: ProgramEntry = { kind: 'run', flags: '* --cache --coverage --report', operands: 'maybe-read' };

export const JAVASCRIPT_TOOLS: Programs = {
  'tsc tsgo vue-tsc': {
    ...TOOL,
    clusters: false,
    options: { '-p --project': 'read', '--outDir --outFile --declarationDir --tsBuildInfoFile': 'write' },
  },
  'eslint oxlint stylelint markdownlint': {
    ...TOOL,
    options: {
      '-c --config --ignore-path': 'read',
      '-o --output-file --cache-location': 'write',
      '--ignore-pattern --rule --ext -f --format --max-warnings': 'text',
      '--fix': REWRITES,
    },
  },
  prettier: {
    ...TOOL,
    options: {
      '--config --ignore-path': 'read',
      '--cache-location': 'write',
      '--parser --log-level --stdin-filepath': 'text',
      '-w --write': REWRITES,
    },
  },
  biome: {
    ...TOOL,
    options: { '--config-path': 'read', '--stdin-file-path': 'text', '--write --fix --apply --apply-unsafe': REWRITES },
  },
  'jest vitest mocha ava tap c8 nyc cypress': {
    ...TOOL,
    options: {
      '--config': 'read',
      '--outputFile --coverageDirectory --report-dir': 'write',
      '-t --testNamePattern -g --grep --exclude --testPathIgnorePatterns --reporter': 'text',
    },
  },
  playwright: {
    ...TOOL,
    options: { '-c --config': 'read', '--output': 'write', '-g --grep --grep-invert --project --reporter': 'text' },
    subcommands: { 'install install-deps uninstall': 'install' },
  },
  'vite next nuxt astro webpack rollup tsup parcel tailwindcss postcss babel swc svelte-check storybook typedoc knip': {
    ...TOOL,
    options: { '--config': 'read', '-o --output --outDir --out-dir --out-file --output-path --dist-dir': 'write' },
  },
  esbuild: { ...TOOL, options: { '--outfile --outdir --metafile': 'write', '--tsconfig': 'read' } },
  'turbo nx lerna': {
    ...TOOL,
    options: { '--cwd': 'folder', '-F --filter -t --target --targets -p --projects --scope': 'text' },
    subcommands: { 'add migrate bootstrap': 'install', 'publish release': 'publish', 'login link connect': 'system' },
  },
  rimraf: { kind: 'destroy', flags: '-v --verbose', operands: 'destroy' },
  concurrently: {
    kind: 'run',
    flags: '*',
    options: { '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes': 'text' },
    handle: (run) => {
      for (const line of run.operands) run.startShell(line, { denialsOnly: true });
    },
  },
  prisma: {
    ...TOOL,
    options: { '--schema': 'read', '--force-reset --accept-data-loss': { kind: 'destroy' } },
    subcommands: {
      migrate: {
        kind: 'run',
        subcommands: { reset: 'destroy', 'deploy resolve': 'publish', 'dev status diff': 'run' },
      },
      db: { subcommands: { 'push execute': 'publish', 'pull seed': 'run' } },
    },
  },
};
