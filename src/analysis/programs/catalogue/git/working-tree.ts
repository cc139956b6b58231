// The subcommands that change the index and the files. Their flags are spelt out, because `--no-dry-run` undoes `-n`.
import type { Options, ProgramEntry } from '../../entry.ts';
import { checkout, clean, losesWorkingTree, reset, restore } from '../../handlers/git/discarding.ts';
import { applyPatches } from '../../handlers/git/patches.ts';
import { show } from '../../handlers/git/reading.ts';
import { add, move, remove, stash } from '../../handlers/git/staging.ts';
import { DIFF_OPTIONS } from './history.ts';
import { DESTROYS, DRY_RUN, NAMES_FROM_FILE, OPTIONAL_TEXT, type Subcommands } from './shared.ts';

const SWITCH_FLAGS = `-m --merge -d --detach --guess --no-guess --no-track --ignore-other-worktrees
  --recurse-submodules --no-recurse-submodules`;
const PATH_FLAGS = '-p --patch --ours --theirs -2 -3 --overlay --no-overlay --ignore-skip-worktree-bits';
const PATCH_FLAGS = '-3 --3way --reject --ignore-space-change --ignore-whitespace';
const PATCH_OPTIONS: Options = { '-p -C --whitespace --exclude --include': 'text', '--directory': 'text' };

const STASH: ProgramEntry = {
  kind: 'edit',
  flags: '-k --keep-index --no-keep-index -p --patch -S --staged',
  options: {
    '-m --message': 'text',
    '-u --include-untracked': {},
    '-a --all': {},
    '--pathspec-from-file': NAMES_FROM_FILE,
  },
  handle: stash,
};

export const WORKING_TREE: Subcommands = {
  add: {
    kind: 'edit',
    flags: `-p --patch -i --interactive -N --intent-to-add --no-all --ignore-removal --refresh --ignore-errors
      --ignore-missing --sparse --renormalize --no-warn-embedded-repo`,
    options: {
      '-n --dry-run': DRY_RUN,
      '-A --all': {},
      '-u --update': {},
      '-f --force': {},
      '--chmod': 'text',
      '--pathspec-from-file': NAMES_FROM_FILE,
    },
    handle: add,
  },
  rm: {
    kind: 'edit',
    flags: '-r --cached --ignore-unmatch --sparse',
    options: { '-n --dry-run': DRY_RUN, '-f --force': {}, '--pathspec-from-file': NAMES_FROM_FILE },
    handle: remove,
  },
  mv: { kind: 'edit', flags: '-f --force -k --sparse', options: { '-n --dry-run': DRY_RUN }, handle: move },
  checkout: {
    kind: 'edit',
    flags: `${SWITCH_FLAGS} ${PATH_FLAGS} -l`,
    options: {
      '-b --orphan': 'text',
      '-B': 'text',
      '-f --force': { attached: true },
      '-t --track': OPTIONAL_TEXT,
      '--conflict': 'text',
      '--pathspec-from-file': NAMES_FROM_FILE,
    },
    handle: checkout,
  },
  switch: {
    kind: 'edit',
    flags: SWITCH_FLAGS,
    options: {
      '-c --create --orphan --conflict': 'text',
      '-C --force-create': 'text',
      '-f --force --discard-changes': { attached: true },
      '-t --track': OPTIONAL_TEXT,
    },
    handle: (run) => {
      if (run.has('--force')) losesWorkingTree(run);
      if (run.has('--force-create')) run.loses();
    },
  },
  restore: {
    kind: 'edit',
    flags: `${PATH_FLAGS} -m --merge --ignore-unmerged --recurse-submodules --no-recurse-submodules`,
    options: {
      '-s --source': 'text',
      '--conflict': 'text',
      '-S --staged': {},
      '-W --worktree': { attached: true },
      '--pathspec-from-file': NAMES_FROM_FILE,
    },
    handle: restore,
  },
  reset: {
    kind: 'edit',
    flags: '--soft --mixed --keep -p --patch -N --intent-to-add --refresh --no-refresh --recurse-submodules',
    options: { '--hard --merge': DESTROYS, '--pathspec-from-file': NAMES_FROM_FILE },
    handle: reset,
  },
  clean: {
    kind: 'destroy',
    flags: '-f --force -i --interactive -d -x -X',
    options: { '-n --dry-run': DRY_RUN, '-e --exclude': 'text' },
    handle: clean,
  },
  stash: {
    kind: 'edit',
    flags: STASH.flags,
    globals: STASH.options,
    handle: stash,
    subcommands: {
      push: STASH,
      save: { ...STASH, handle: (run) => stash(run, []) },
      list: { kind: 'inspect', flags: '* -#', options: DIFF_OPTIONS, operands: 'text' },
      show: { kind: 'inspect', flags: '*', options: DIFF_OPTIONS, handle: show },
      'pop apply branch create store': { kind: 'edit', flags: '--index', operands: 'text' },
      'drop clear': { kind: 'destroy', operands: 'text' },
    },
  },
  apply: {
    kind: 'edit',
    flags: `${PATCH_FLAGS} --index --cached -N --intent-to-add --binary -R --reverse --unidiff-zero --recount -z
      --allow-empty --allow-overlap --inaccurate-eof --no-add --ours --theirs --union --apply`,
    options: { ...PATCH_OPTIONS, '--check --stat --numstat --summary': {} },
    handle: applyPatches,
  },
  am: {
    kind: 'edit',
    flags: `${PATCH_FLAGS} -s --signoff -k --keep --keep-cr --no-keep-cr --keep-non-patch -m --message-id --scissors
      --continue -r --resolved --skip --abort --quit --committer-date-is-author-date --ignore-date --no-verify`,
    options: { ...PATCH_OPTIONS, '--show-current-patch': { ...OPTIONAL_TEXT, kind: 'inspect' }, '--empty': 'text' },
    handle: applyPatches,
  },
  'update-index': {
    kind: 'edit',
    flags: `--add --remove --force-remove --refresh --really-refresh --ignore-missing --assume-unchanged
      --no-assume-unchanged --skip-worktree --no-skip-worktree`,
    options: { '--chmod': 'text' },
    operands: 'read',
  },
  'read-tree checkout-index': {
    kind: 'edit',
    flags: '-a --all -m -i --empty',
    options: { '-f --force --reset': DESTROYS, '-u': {} },
    operands: 'maybe',
    handle: (run) => {
      if (run.has('--force')) losesWorkingTree(run);
    },
  },
  'merge-file': {
    kind: 'edit',
    flags: '--ours --theirs --union --diff3 --zdiff3',
    options: { '-L --marker-size': 'text', '-p --stdout': { kind: 'inspect', operands: 'read' } },
    operands: 'edit read...',
  },
  'sparse-checkout': {
    flags: '--cone --no-cone --sparse-index --no-sparse-index --skip-checks',
    subcommands: { list: 'inspect', 'init set add reapply disable': { kind: 'edit', operands: 'text' } },
  },
};
