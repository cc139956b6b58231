// The subcommands that make and rewrite commits.
import type { Options } from '../../entry.ts';
import { mergeStrategy } from '../../handlers/git/settings.ts';
import { commit } from '../../handlers/git/staging.ts';
import { DRY_RUN, LOOKS, NAMES_FROM_FILE, OPTIONAL_TEXT, type Subcommands } from './shared.ts';

const COMMIT_FLAGS = `-e --edit --no-edit --signoff --no-signoff --verify --no-verify --no-gpg-sign --allow-empty
  --allow-empty-message`;
const STEP_FLAGS = '--continue --abort --skip --quit --rerere-autoupdate --no-rerere-autoupdate';
export const MERGE_FLAGS = `${COMMIT_FLAGS} -n --stat --no-stat --summary --log --no-log --squash --no-squash --commit
  --no-commit --ff --no-ff --ff-only --autostash --no-autostash --allow-unrelated-histories --verify-signatures`;
export const MERGE_OPTIONS: Options = {
  '-s --strategy': 'text',
  '-X --strategy-option --cleanup': 'text',
  '-S --gpg-sign': OPTIONAL_TEXT,
};

export const COMMITS: Subcommands = {
  commit: {
    kind: 'edit',
    flags: `${COMMIT_FLAGS} -s -n --amend --reset-author -i --include -o --only --status --no-status --short --branch
      --porcelain --long -z --no-post-rewrite`,
    options: {
      '-m --message --author --date --trailer --cleanup --fixup --squash': 'text',
      '-c --reedit-message -C --reuse-message': 'text',
      '-F --file -t --template': 'read',
      '-S --gpg-sign -u --untracked-files': OPTIONAL_TEXT,
      '-a --all -p --patch --interactive': {},
      '--dry-run': DRY_RUN,
      '--pathspec-from-file': NAMES_FROM_FILE,
    },
    handle: commit,
  },
  merge: {
    kind: 'edit',
    flags: `${MERGE_FLAGS} ${STEP_FLAGS}`,
    options: { ...MERGE_OPTIONS, '-m --message --into-name': 'text', '-F --file': 'read' },
    handle: mergeStrategy,
  },
  'cherry-pick revert': {
    kind: 'edit',
    flags: `${COMMIT_FLAGS} ${STEP_FLAGS} -s -n --no-commit -x --ff --keep-redundant-commits --reference`,
    options: {
      '--strategy': 'text',
      '-X --strategy-option -m --mainline --empty --cleanup': 'text',
      '-S --gpg-sign': OPTIONAL_TEXT,
    },
    handle: mergeStrategy,
  },
  rebase: {
    kind: 'edit',
    flags: `${MERGE_FLAGS} ${STEP_FLAGS} -i --interactive -m --merge --apply -f --force-rebase --root --keep-base
      --autosquash --no-autosquash --update-refs --no-update-refs --fork-point --no-fork-point --keep-empty
      --no-keep-empty --reapply-cherry-picks --committer-date-is-author-date --reset-author-date --ignore-date
      --ignore-whitespace --edit-todo`,
    options: {
      ...MERGE_OPTIONS,
      '--onto --empty --whitespace': 'text',
      '-r --rebase-merges': OPTIONAL_TEXT,
      '-x --exec': 'shell',
      '--show-current-patch': { kind: 'inspect' },
    },
    handle: mergeStrategy,
  },
  bisect: {
    subcommands: {
      'start good bad new old skip reset next': { kind: 'edit', flags: '*', operands: 'text' },
      'log terms': LOOKS,
      replay: { kind: 'edit', operands: 'read' },
      run: { kind: 'edit', operands: 'command' },
    },
  },
  notes: {
    kind: 'inspect',
    options: { '--ref': 'text' },
    subcommands: {
      'list show get-ref': LOOKS,
      'add append copy edit merge': {
        kind: 'edit',
        flags: '-f --force --allow-empty',
        options: { '-m --message -C --reuse-message': 'text', '-F --file': 'read' },
        operands: 'text',
      },
      'remove prune': { kind: 'destroy', flags: '*', operands: 'text' },
    },
  },
  'commit-tree write-tree mktree mktag': {
    kind: 'edit',
    options: { '-p -m --prefix': 'text', '-F': 'read', '-S': OPTIONAL_TEXT },
    operands: 'text',
    prints: 'word',
  },
  'interpret-trailers': {
    kind: 'inspect',
    flags: '--parse --only-trailers --only-input --unfold --trim-empty --no-divider',
    options: { '--trailer --where --if-exists --if-missing': 'text', '--in-place': { kind: 'edit', operands: 'edit' } },
    operands: 'read',
  },
  rerere: { kind: 'edit', subcommands: { 'status diff remaining': 'inspect', 'forget clear gc': 'edit' } },
  'filter-branch': {
    kind: 'destroy',
    flags: '-f --force --prune-empty --all',
    options: {
      '--setup --env-filter --tree-filter --index-filter --parent-filter --msg-filter --commit-filter': 'shell',
      '--tag-name-filter': 'shell',
      '--subdirectory-filter --original': 'text',
      '-d': 'write',
    },
    operands: 'text',
  },
  'filter-repo': {
    kind: 'destroy',
    flags: '-f --force --invert-paths --partial',
    options: { '--path --path-glob --path-regex --path-rename --refs': 'text', '--replace-text --mailmap': 'read' },
    operands: 'text',
  },
};
