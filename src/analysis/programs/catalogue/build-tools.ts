// Build systems, task runners and version managers.
import type { ProgramEntry, Programs } from '../entry.ts';
import { judgeGoals, make, miseExec } from '../handlers/tasks.ts';

const QUERY: ProgramEntry = { kind: 'inspect', operands: 'text' };
const TOOL: ProgramEntry = { kind: 'run', flags: '*', operands: 'maybe-read' };

export const BUILD_TOOLS: Programs = {
  'make gmake': {
    ...TOOL,
    options: {
      '-C --directory': 'folder',
      '-f --file --makefile': 'read',
      '-I --include-dir -o --old-file -W --what-if': 'text',
      '-E --eval': 'text',
      '-j --jobs -l --load-average -O --output-sync': { value: 'text', attached: true },
      '-n --just-print --dry-run --recon -q --question': {},
    },
    handle: make,
  },
  cmake: {
    ...TOOL,
    clusters: false,
    options: {
      '-B --build --prefix': 'write',
      '-S -P -C --toolchain': 'read',
      '-G -D -t --target --config --preset': 'text',
      '--install': { value: 'read', kind: 'install' },
      '-E': { operands: 'maybe' },
    },
  },
  'ninja ctest': { ...TOOL, options: { '-C --test-dir': 'maybe', '-f': 'read', '-j -R -E -t': 'text' } },
  meson: { ...TOOL, options: { '-C': 'maybe' }, subcommands: { 'install wrap subprojects': 'install' } },
  'bazel bazelisk': { ...TOOL, handle: judgeGoals({ install: /^(?:fetch|sync|vendor)$/ }) },
  just: {
    ...TOOL,
    options: {
      '-d --working-directory': 'folder',
      '-f --justfile -E --dotenv-path --dotenv-filename': 'read',
      '-c --command': { operands: 'command' },
    },
    options_first: true,
  },
  task: { ...TOOL, options: { '-d --dir': 'folder', '-t --taskfile': 'read' } },
  mise: {
    kind: 'inspect',
    flags: '* -q --quiet -v --verbose -y --yes',
    options: { '-C --cd': 'folder', '-E --env -j --jobs': 'text' },
    aliases: { r: 'run', x: 'exec', i: 'install', u: 'use' },
    subcommands: {
      'run watch tasks env fmt': 'run',
      exec: { kind: 'run', options: { '-c --command': 'shell' }, handle: miseExec },
      'ls list ls-remote current which where doctor version outdated latest registry search help': QUERY,
      'install use upgrade up uninstall prune plugins': 'install',
      'trust settings set unset self-update implode activate reshim': 'system',
    },
  },
  'asdf nvm fnm pyenv rbenv': {
    kind: 'inspect',
    flags: '* -v',
    subcommands: {
      'ls list ls-remote list-remote current which where version versions root prefix latest': QUERY,
      'install uninstall plugin update': 'install',
      'use local shell set env init rehash reshim': 'run',
      'global alias default': 'system',
      exec: {
        kind: 'run',
        options_first: true,
        handle: (run) => run.start(run.operands.slice(/^v?\d|^lts/.test(run.operands[0]?.text ?? '') ? 1 : 0)),
      },
    },
  },
};
