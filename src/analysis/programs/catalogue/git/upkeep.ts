// Setting up, configuring and tidying a repository.
import { config } from '../../handlers/git/config.ts';
import { addWorktree } from '../../handlers/git/refs.ts';
import { copiesTrackedFiles } from '../../handlers/git/remotes.ts';
import { DESTROYS, DRY_RUN, LOOKS, OPTIONAL_TEXT, type Subcommands } from './shared.ts';

export const UPKEEP: Subcommands = {
  init: {
    kind: 'edit',
    flags: '--bare --shared',
    options: { '-b --initial-branch --object-format --ref-format': 'text', '--separate-git-dir': 'write' },
    operands: 'write',
  },
  config: {
    kind: 'inspect',
    flags: `--global --system --local --worktree --add --replace-all --all --append --regexp --fixed-value --bool --int
      --bool-or-int --path -z --null --name-only --includes --no-includes --show-origin --show-scope --show-names`,
    options: {
      '-f --file': 'text',
      '--blob': 'text',
      '-t --type --default --comment --value --url': 'text',
      '-l --list --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool': {},
      '--unset --unset-all --remove-section': {},
    },
    options_first: true,
    handle: config,
    subcommands: {
      'get list set unset remove-section': { kind: 'inspect', options_first: true, handle: config },
      'edit rename-section': 'unknown',
    },
  },
  worktree: {
    subcommands: {
      list: LOOKS,
      add: {
        kind: 'edit',
        flags: '-f --force -d --detach --checkout --no-checkout --lock --orphan --track --no-track --guess-remote',
        options: { '-b --reason': 'text', '-B': 'text' },
        handle: addWorktree,
      },
      remove: {
        kind: 'edit',
        options: { '-f --force': { kind: 'destroy', operands: 'destroy' } },
        operands: 'write-tree',
      },
      move: { kind: 'edit', flags: '-f --force', operands: 'write-tree write' },
      'prune lock unlock repair': { kind: 'edit', flags: '*', operands: 'text' },
    },
  },
  gc: {
    kind: 'edit',
    flags: '--auto --aggressive --force --no-prune --cruft --keep-largest-pack',
    options: { '--prune': { ...OPTIONAL_TEXT, ...DESTROYS } },
  },
  prune: { kind: 'destroy', options: { '-n --dry-run': DRY_RUN, '--expire': 'text' }, operands: 'text' },
  repack: { kind: 'edit', flags: '-A -d -f -F -l -b -k', options: { '-a': DESTROYS, '--window --depth': 'text' } },
  'pack-refs prune-packed update-server-info': { kind: 'edit', flags: '*', operands: 'text' },
  fsck: { ...LOOKS, options: { '--lost-found': { kind: 'edit' } } },
  maintenance: { flags: '--auto', subcommands: { run: 'edit', 'start stop register unregister': 'system' } },
  bundle: {
    subcommands: {
      create: {
        kind: 'edit',
        flags: '--all --branches --tags --since -#',
        operands: 'write text...',
        handle: copiesTrackedFiles,
      },
      'verify list-heads': { kind: 'inspect', operands: 'read text...' },
      unbundle: { kind: 'edit', operands: 'read text...' },
    },
  },
  'credential credential-*': { kind: 'unknown', note: 'it can print a stored credential', flags: '*', exact: true },
  'daemon instaweb': { kind: 'system', flags: '*' },
  lfs: {
    kind: 'inspect',
    subcommands: {
      'ls-files status env version locks': LOOKS,
      'track untrack checkout': { kind: 'edit', flags: '--lockable --filename', operands: 'text' },
      'fetch pull': { kind: 'edit', flags: '--all --recent', options: { '-I --include -X --exclude': 'text' } },
      'install uninstall update': {
        kind: 'system',
        flags: '--force --skip-smudge --skip-repo',
        options: { '--local': { kind: 'edit' } },
      },
      'push lock unlock': { kind: 'publish', flags: '*' },
      prune: { kind: 'destroy', options: { '-d --dry-run': DRY_RUN } },
      migrate: { flags: '*', subcommands: { info: LOOKS, 'import export': 'destroy' } },
    },
  },
};
