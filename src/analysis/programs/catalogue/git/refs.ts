// Branches, tags and the other names that keep commits from being lost.
import type { Options } from '../../entry.ts';
import { log } from '../../handlers/git/reading.ts';
import { branch, symbolicRef, tag } from '../../handlers/git/refs.ts';
import { DIFF_OPTIONS } from './history.ts';
import { DESTROYS, DRY_RUN, OPTIONAL_TEXT, type Subcommands } from './shared.ts';

const LISTING: Options = {
  '-l --list --contains --no-contains --merged --no-merged --points-at': {},
  '--sort --format': 'text',
  '--color --column --abbrev': OPTIONAL_TEXT,
};
const LISTING_FLAGS = '-i --ignore-case --no-color --no-column --no-abbrev --omit-empty --create-reflog';

export const REFS: Subcommands = {
  branch: {
    kind: 'inspect',
    flags: `${LISTING_FLAGS} -a --all -r --remotes --show-current --no-track`,
    options: {
      ...LISTING,
      '-t --track': OPTIONAL_TEXT,
      '-d --delete -m --move -c --copy --unset-upstream --edit-description': { kind: 'edit' },
      '-u --set-upstream-to': { value: 'text', kind: 'edit' },
      '-D -M -C -f --force': DESTROYS,
    },
    handle: branch,
  },
  tag: {
    kind: 'inspect',
    flags: `${LISTING_FLAGS} -a --annotate -s --sign --no-sign -e --edit`,
    options: {
      ...LISTING,
      '-n': OPTIONAL_TEXT,
      '-v --verify': {},
      '-m --message -u --local-user --cleanup --trailer': 'text',
      '-F --file': 'read',
      '-d --delete -f --force': DESTROYS,
    },
    handle: tag,
  },
  reflog: {
    kind: 'inspect',
    flags: '* -#',
    options: DIFF_OPTIONS,
    handle: log,
    subcommands: {
      'show list exists': { kind: 'inspect', handle: log },
      'expire delete drop': {
        kind: 'destroy',
        flags: '--all --rewrite --updateref --stale-fix --expire --expire-unreachable',
        options: { '-n --dry-run': DRY_RUN },
        operands: 'text',
      },
    },
  },
  'symbolic-ref': {
    kind: 'inspect',
    flags: '--short',
    options: { '-m': 'text', '-d --delete': DESTROYS },
    prints: 'word',
    handle: symbolicRef,
  },
  // Like `branch -f`, it moves a ref whatever that leaves behind.
  'update-ref': {
    kind: 'destroy',
    flags: '-d --no-deref --stdin -z --create-reflog',
    options: { '-m': 'text' },
    operands: 'text',
  },
  replace: { kind: 'edit', flags: '-f -d --graft', options: { '-l --list': { kind: 'inspect' } }, operands: 'text' },
};
