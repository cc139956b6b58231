// JavaScript's package managers, and the runtimes that are one too.
import type { Options, ProgramEntry, Programs } from '../entry.ts';
import {
  bun,
  denoEval,
  denoRun,
  execLocal,
  installPackages,
  npx,
  publish,
  runNamedScript,
  runOwnScript,
  runScriptOrProgram,
  yarn,
  yarnWorkspace,
} from '../handlers/node-packages.ts';
import { removePackages, startFetched } from '../handlers/packages.ts';

const QUERY: ProgramEntry = { kind: 'inspect', operands: 'text' };
const INSTALL: ProgramEntry = { kind: 'install', handle: installPackages };
const REMOVE: ProgramEntry = { kind: 'install', handle: removePackages };
const OWN_SCRIPT: ProgramEntry = { kind: 'run', handle: runOwnScript };
const SCRIPT_OR_PROGRAM: ProgramEntry = { kind: 'run', options_first: true, handle: runScriptOrProgram };
const PUBLISH: ProgramEntry = { kind: 'publish', operands: 'maybe-read', handle: publish };
const CREATE: ProgramEntry = { kind: 'install', exact: true };
const CONFIG: ProgramEntry = { kind: 'inspect', subcommands: { 'get list ls': QUERY, '*': 'system' } };
const CACHE: ProgramEntry = { kind: 'inspect', subcommands: { 'ls list dir path status': QUERY, '*': 'system' } };
const EXEC: ProgramEntry = {
  kind: 'run',
  options: { '-c --shell-mode': {} },
  options_first: true,
  handle: execLocal,
};
const FETCHING: Options = { '-p --package': 'text', '-c --call': 'shell', '--no-install --no': {} };
const NPX: ProgramEntry = { kind: 'run', options: FETCHING, options_first: true, handle: npx };
const DLX: ProgramEntry = { kind: 'install', options: FETCHING, options_first: true, handle: startFetched };

const FLAGS = '* -s --silent -q --quiet -y --yes --json --verbose --if-present --ignore-scripts --no-color -v -h';
const COMMON: Options = {
  '-g --global': {},
  '--registry': 'url',
  '--userconfig --globalconfig': 'read',
  '--pack-destination --cache --logs-dir --store-dir --modules-folder': 'write',
  '--loglevel --reporter --tag --access --otp --omit --include --depth': 'text',
  '--script-shell --node-options --shell --git --editor --browser --viewer': { value: 'text', kind: 'unknown' },
};
const NPM_OPTIONS: Options = {
  ...COMMON,
  '--prefix -C': 'folder',
  '-w --workspace': 'text',
  '--workspaces --ws -ws': {},
};

const SHARED: NonNullable<ProgramEntry['subcommands']> = {
  'install add ci update upgrade up dedupe prune rebuild link import fetch': INSTALL,
  'uninstall remove unlink': REMOVE,
  'list info why outdated help': QUERY,
  audit: { ...QUERY, options: { '--fix': { kind: 'install' } }, subcommands: { fix: 'install' } },
  publish: PUBLISH,
  unpublish: { kind: ['publish', 'destroy'], operands: 'text' },
  'deprecate dist-tag owner access team org token star unstar tag': 'publish',
  'login logout adduser set setup self-update env global': { kind: 'system', handle: removePackages },
  'pack version': 'run',
  config: CONFIG,
  'cache store': CACHE,
  create: CREATE,
  init: { kind: 'edit', operands: 'text', handle: (run) => run.operands.length > 0 && run.is('install') },
};
const ALIASES = { i: 'install', rm: 'remove', un: 'uninstall', t: 'test' };

export const JAVASCRIPT_PACKAGES: Programs = {
  npm: {
    kind: 'inspect',
    flags: FLAGS,
    clusters: false,
    options: NPM_OPTIONS,
    aliases: { ...ALIASES, add: 'install', in: 'install', r: 'uninstall', 'run-script': 'run', x: 'exec', v: 'view' },
    subcommands: {
      ...SHARED,
      'ls la ll view show get explain search root prefix bin whoami ping fund query': QUERY,
      'install-test it clean-install': INSTALL,
      run: { kind: 'run', handle: runNamedScript },
      'test start stop restart': OWN_SCRIPT,
      exec: NPX,
      pkg: { subcommands: { get: QUERY, 'set delete fix': { kind: 'edit', operands: 'text' } } },
    },
  },
  npx: { ...NPX, flags: FLAGS, clusters: false, options: { ...NPM_OPTIONS, ...FETCHING } },
  bunx: { ...NPX, flags: '* --bun' },
  pnpx: { ...DLX, flags: '*' },
  pnpm: {
    ...SCRIPT_OR_PROGRAM,
    flags: `${FLAGS} -w --workspace-root --parallel --stream`,
    options: { ...COMMON, '-C --dir': 'folder', '-F --filter --workspace': 'text', '-r --recursive --workspaces': {} },
    aliases: ALIASES,
    subcommands: {
      ...SHARED,
      'ls ll view search root bin whoami licenses': QUERY,
      'run run-script': SCRIPT_OR_PROGRAM,
      'test start': OWN_SCRIPT,
      exec: EXEC,
      dlx: DLX,
    },
  },
  'yarn yarnpkg': {
    kind: 'run',
    flags: `${FLAGS} --frozen-lockfile --immutable --offline --production --non-interactive`,
    options: { ...COMMON, '--cwd': 'folder', '--workspace': 'text' },
    options_first: true,
    handle: yarn,
    subcommands: {
      ...SHARED,
      run: SCRIPT_OR_PROGRAM,
      'test start': OWN_SCRIPT,
      exec: EXEC,
      dlx: DLX,
      plugin: 'install',
      npm: { subcommands: { 'info audit whoami': QUERY, publish: PUBLISH } },
      workspace: { options_first: true, handle: yarnWorkspace },
      workspaces: { subcommands: { 'list info': QUERY, focus: INSTALL, 'run foreach': 'run' } },
    },
  },
  bun: {
    kind: 'run',
    flags: `${FLAGS} -b --bun --watch --hot --smol --no-install --check --revision`,
    options: {
      ...COMMON,
      '--cwd': 'folder',
      '-F --filter --workspace': 'text',
      '--workspaces': {},
      '-e --eval -p --print': 'text',
      '--env-file --config': 'read',
      '-r --preload': 'maybe-read',
      '--outfile --outdir': 'write',
    },
    options_first: true,
    handle: bun,
    aliases: { i: 'install', a: 'add', rm: 'remove' },
    subcommands: {
      ...SHARED,
      run: { kind: 'run', options_first: true, handle: bun },
      'test build': { kind: 'run', options: { '-t --test-name-pattern': 'text' } },
      x: NPX,
      exec: { kind: 'run', operands: 'shell' },
      upgrade: 'system',
      pm: { subcommands: { 'ls bin hash whoami view why untrusted': QUERY, 'pack version': 'run', trust: 'install' } },
    },
  },
  deno: {
    kind: 'run',
    options_first: true,
    handle: denoRun,
    flags: '* -q --quiet',
    options: { '-c --config --import-map': 'read', '--env-file': { value: 'read', attached: true } },
    subcommands: {
      'run serve repl': { kind: 'run', options_first: true, handle: denoRun },
      eval: { kind: 'run', handle: denoEval },
      'test bench check lint doc info task coverage': 'run',
      compile: { kind: 'run', options: { '-o --output': 'write' } },
      'fmt init': { kind: 'edit', operands: 'edit', fallback: '.' },
      'add install cache remove uninstall outdated': 'install',
      publish: PUBLISH,
      upgrade: 'system',
    },
  },
  'npm-run-all run-s run-p': {
    kind: 'run',
    flags: '*',
    handle: (run) => {
      for (const name of run.operands) runNamedScript(run, [name]);
    },
  },
  corepack: { flags: '*', subcommands: { 'enable disable': 'system', 'prepare install use up': 'install' } },
};
