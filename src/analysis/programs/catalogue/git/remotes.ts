// The subcommands that talk to other repositories.
import type { Options } from '../../entry.ts';
import { clone, fetch, push, repositoryAt } from '../../handlers/git/remotes.ts';
import { MERGE_FLAGS, MERGE_OPTIONS } from './commits.ts';
import { DESTROYS, DRY_RUN, LOOKS, OPTIONAL_TEXT, RUNS_HELPER, type Subcommands } from './shared.ts';

const FETCH_FLAGS = `--all -a --append --atomic -t --tags -n --no-tags -p --prune --no-prune -k --keep --unshallow
  --update-shallow --refetch --set-upstream --no-recurse-submodules --no-write-fetch-head --no-auto-gc --porcelain
  -4 -6 --multiple -u --update-head-ok`;
const FETCH_OPTIONS: Options = {
  '--depth --deepen --shallow-since --shallow-exclude --filter -j --jobs --server-option': 'text',
  '--recurse-submodules': OPTIONAL_TEXT,
  '--upload-pack': RUNS_HELPER,
};

export const REMOTES: Subcommands = {
  fetch: {
    kind: 'edit',
    flags: FETCH_FLAGS,
    options: { ...FETCH_OPTIONS, '-f --force': {}, '-P --prune-tags': DESTROYS, '--dry-run': DRY_RUN },
    handle: fetch,
  },
  pull: {
    kind: 'edit',
    flags: `${FETCH_FLAGS} ${MERGE_FLAGS} --no-rebase`,
    options: {
      ...FETCH_OPTIONS,
      ...MERGE_OPTIONS,
      '-j --jobs -r --rebase': OPTIONAL_TEXT,
      '-f --force': {},
      '--dry-run': DRY_RUN,
    },
    handle: fetch,
  },
  push: {
    kind: 'publish',
    flags: `-u --set-upstream --all --branches --tags --follow-tags --no-follow-tags --verify --no-verify --atomic
      --porcelain --thin --no-thin --signed --no-signed --force-if-includes -4 -6`,
    options: {
      '-f --force --force-with-lease -d --delete --mirror --prune': { kind: ['publish', 'destroy'] },
      '-n --dry-run': DRY_RUN,
      '-o --push-option --recurse-submodules': 'text',
      '--repo': 'text',
      '--receive-pack --exec': RUNS_HELPER,
    },
    handle: push,
  },
  clone: {
    kind: 'edit',
    flags: `-n --no-checkout -l --local --no-local --no-hardlinks -s --shared --recursive --dissociate --single-branch
      --no-single-branch --no-tags --shallow-submodules --remote-submodules --sparse --also-filter-submodules -4 -6`,
    options: {
      ...FETCH_OPTIONS,
      '--bare --mirror': {},
      '-b --branch -o --origin --revision': 'text',
      '-c --config': 'text',
      '-u --upload-pack': RUNS_HELPER,
      '--reference --reference-if-able': 'read',
      '--separate-git-dir': 'write',
    },
    handle: clone,
  },
  'ls-remote': {
    kind: 'inspect',
    flags: '-h --heads -b --branches -t --tags --refs --get-url --exit-code --symref',
    options: { '--sort': 'text', '--upload-pack --exec': RUNS_HELPER },
    handle: repositoryAt(0),
  },
  remote: {
    kind: 'inspect',
    subcommands: {
      'get-url': LOOKS,
      show: { ...LOOKS, handle: repositoryAt(0) },
      'add set-url': {
        kind: 'edit',
        flags: '-f --fetch --tags --no-tags --push --add --delete',
        options: { '-t --track -m --master': 'text' },
        handle: repositoryAt(1),
      },
      'rename remove rm set-head set-branches prune update': { kind: 'edit', flags: '*', operands: 'text' },
    },
  },
  submodule: {
    kind: 'inspect',
    flags: '--cached --recursive',
    subcommands: {
      'status summary': LOOKS,
      'init sync set-branch absorbgitdirs': { kind: 'edit', flags: '*', operands: 'text' },
      'update deinit': {
        kind: 'edit',
        flags: '--init --remote -N --no-fetch --checkout --merge --rebase --single-branch --recommend-shallow --all',
        options: { '--depth -j --jobs --filter': 'text', '-f --force': DESTROYS },
        operands: 'write',
      },
      add: { kind: 'edit', flags: '-f --force', options: { '-b --branch --name --depth': 'text' }, handle: clone },
      'set-url': { kind: 'edit', handle: repositoryAt(1) },
      foreach: {
        kind: 'unknown',
        note: 'it runs a command in each submodule',
        options_first: true,
        handle: (run) => {
          const [first, second] = run.operands;
          if (second) run.start(run.operands);
          else if (first) run.startShell(first);
        },
      },
    },
  },
  subtree: {
    flags: '--squash --rejoin',
    options: { '-P --prefix': 'write', '-m --message -b --branch': 'text' },
    subcommands: {
      'add pull merge split': { kind: 'edit', handle: repositoryAt(0) },
      push: { kind: 'publish', handle: push },
    },
  },
  'send-email': { kind: 'publish', options: { '--to --cc --bcc --from --subject': 'text' }, operands: 'read-tree' },
};
