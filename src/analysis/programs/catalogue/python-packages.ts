// Python's package and environment managers.
import type { Options, ProgramEntry, Programs } from '../entry.ts';
import { addPackages, addToProject, removePackages, startFetched } from '../handlers/packages.ts';
import { runInEnvironment } from '../handlers/python-packages.ts';

/** `--python` names a program that it starts. */
const QUERY: ProgramEntry = {
  kind: 'inspect',
  operands: 'text',
  handle: (run) => run.has('--python') && run.is('run'),
};
const INSTALL: ProgramEntry = { kind: 'install', handle: addPackages };
const REMOVE: ProgramEntry = { kind: 'install', handle: removePackages };
const RUN: ProgramEntry = { kind: 'run', options_first: true, handle: runInEnvironment };
const PUBLISH: ProgramEntry = { kind: 'publish', operands: 'maybe-read' };
const CONFIG: ProgramEntry = { kind: 'inspect', subcommands: { 'list get show debug dir info': QUERY, '*': 'system' } };
const FLAGS = '* -q --quiet -v --verbose -V -h --no-color --no-cache --no-cache-dir --isolated --offline --pre';

const SOURCES: Options = {
  '-r --requirement --requirements -c --constraint --constraints --cert --client-cert': 'read',
  '-e --editable -f --find-links': 'maybe-read',
  '-i --index-url --extra-index-url --default-index --proxy': 'url',
  '-t --target --prefix --root --src -d --dest -w --wheel-dir --report --log --cache-dir -o --output-file': 'write',
};
const PIP_COMMANDS: NonNullable<ProgramEntry['subcommands']> = {
  'install download wheel sync': { ...INSTALL, options: SOURCES },
  uninstall: { ...REMOVE, options: SOURCES },
  'compile lock': { kind: 'run', options: SOURCES },
  'list show freeze check index inspect debug help tree': QUERY,
  hash: { kind: 'inspect', operands: 'read' },
  'config cache': CONFIG,
};

const UV_OPTIONS: Options = {
  '--directory': 'folder',
  '--project --config-file --env-file': 'read',
  '--cache-dir': 'write',
  '-p --python': 'text',
  '--extra --group --only-group --no-group --package --from --color --index': 'text',
  '--with --with-editable': { value: 'maybe-read', kind: 'install' },
  '--with-requirements': { value: 'read', kind: 'install' },
};
const FETCH_AND_RUN: ProgramEntry = { kind: 'install', options_first: true, handle: startFetched };
const NEW_ENVIRONMENT: ProgramEntry = {
  kind: 'run',
  options: { '-p --python --prompt': 'text', '--clear': { operands: 'write-tree' } },
  operands: 'write',
};

export const PYTHON_PACKAGES: Programs = {
  pip: {
    kind: 'inspect',
    flags: `${FLAGS} --disable-pip-version-check --no-input`,
    options: { '--python': 'text', '--log --log-file --local-log --cache-dir': 'write' },
    subcommands: PIP_COMMANDS,
  },
  uv: {
    kind: 'inspect',
    flags: FLAGS,
    options: UV_OPTIONS,
    subcommands: {
      run: { ...RUN, options: { '-m --module': {}, '-s --script': {} } },
      'add sync': { kind: 'install', options: SOURCES, handle: addToProject },
      remove: REMOVE,
      'lock export build tree version format': { kind: 'run', options: { '-o --output-file --out-dir': 'write' } },
      init: { kind: 'edit', operands: 'write', fallback: '.' },
      venv: { ...NEW_ENVIRONMENT, fallback: '.venv' },
      pip: { subcommands: PIP_COMMANDS },
      tool: { subcommands: { run: FETCH_AND_RUN, 'install upgrade': INSTALL, uninstall: REMOVE, 'list dir': QUERY } },
      python: { subcommands: { 'list find dir': QUERY, 'install uninstall upgrade': 'install', pin: 'edit' } },
      publish: PUBLISH,
      'cache self': CONFIG,
      help: QUERY,
    },
  },
  uvx: { ...FETCH_AND_RUN, flags: '*', options: UV_OPTIONS },
  pipx: {
    kind: 'inspect',
    flags: FLAGS,
    options: { '--spec --python --pip-args': 'text' },
    subcommands: {
      run: FETCH_AND_RUN,
      'install upgrade upgrade-all reinstall': INSTALL,
      'uninstall inject uninject runpip': REMOVE,
      'list environment': QUERY,
      'ensurepath uninstall-all': 'system',
    },
  },
  'poetry pipenv pdm hatch rye pixi': {
    kind: 'inspect',
    flags: `${FLAGS} -n --no-interaction --no-ansi --venv --where`,
    globals: { '-C --directory': 'folder', '-P --project': 'read' },
    subcommands: {
      run: RUN,
      'install add update upgrade sync': { ...INSTALL, options: { '-r --requirements': 'read' } },
      'remove uninstall': REMOVE,
      'show list graph info search about': QUERY,
      'lock check build export requirements test fmt version': { kind: 'run', options: { '-o --output': 'write' } },
      'init new': { kind: 'edit', operands: 'write', fallback: '.' },
      env: { subcommands: { 'info list show find': QUERY, 'use create activate': 'run', 'remove prune': 'destroy' } },
      publish: PUBLISH,
      'config cache self source': CONFIG,
    },
  },
  'conda mamba micromamba': {
    kind: 'inspect',
    flags: FLAGS,
    options: { '-n --name -c --channel': 'text', '-p --prefix': 'maybe', '-f --file': 'read' },
    subcommands: {
      run: { ...RUN, options: { '--cwd': 'folder', '-p --prefix': 'maybe-read' } },
      'install create update upgrade': INSTALL,
      'remove uninstall': { ...REMOVE, options: { '--all': { kind: 'destroy' } } },
      'list info search': QUERY,
      'activate deactivate': 'run',
      env: {
        subcommands: {
          list: QUERY,
          export: { ...QUERY, options: { '-f --file': 'write' } },
          'create update': INSTALL,
          remove: 'destroy',
        },
      },
      'init config clean': 'system',
    },
  },
  virtualenv: { ...NEW_ENVIRONMENT, flags: '*' },
  'pyproject-build pip-compile': { kind: 'run', flags: '*', options: { '-o --outdir --output-file': 'write' } },
  'pip-sync': { ...INSTALL, flags: '*', operands: 'read' },
  twine: {
    flags: '*',
    options: {
      '--repository-url': 'url',
      '--config-file': 'read',
      '-r --repository -u --username -p --password': 'text',
    },
    subcommands: {
      'upload register': { kind: 'publish', operands: 'read' },
      check: { kind: 'inspect', operands: 'read' },
    },
  },
};
