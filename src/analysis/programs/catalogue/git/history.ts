// The subcommands that only look.
import type { Options } from '../../entry.ts';
import { grep } from '../../handlers/git/grep.ts';
import { changedNames, commitIds, listedFiles, revParse } from '../../handlers/git/outputs.ts';
import { archive, blame, catFile, diff, log, show, status } from '../../handlers/git/reading.ts';
import { LOOKS, OPTIONAL_TEXT, RUNS_HELPER, type Subcommands } from './shared.ts';

/** Log, diff and their kin share these. */
export const DIFF_OPTIONS: Options = {
  '--output': 'write',
  '-O': 'read',
  '--ext-diff': { kind: 'unknown', note: 'it runs the diff program that the configuration names' },
  '-S -G --find-object': 'text',
  '-L': 'text',
  '-n --max-count --skip --since --after --until --before --author --committer --grep --grep-reflog --date': 'text',
  '-I --ignore-matching-lines --diff-filter --word-diff-regex --src-prefix --dst-prefix --glob --exclude': 'text',
  '--format --pretty --stat --relative --decorate --branches --tags --remotes --color -M -C -B': OPTIONAL_TEXT,
  '-U --unified --word-diff --color-words --diff-merges': OPTIONAL_TEXT,
  '-p -u --patch --patch-with-stat --patch-with-raw --binary -c --cc --dd --remerge-diff -W --check': {},
  '--name-only': {},
  '--name-status --numstat --shortstat -s --no-patch': {},
  '--cached --staged': {},
  '--no-index': { attached: true },
};

export const HISTORY: Subcommands = {
  status: { ...LOOKS, options: { '--verbose': { attached: true } }, handle: status },
  'for-each-ref': { ...LOOKS, options: { '--format --sort --count': 'text' } },
  'show-ref show-branch name-rev cherry count-objects ls-tree check-ignore check-attr': LOOKS,
  'check-ref-format check-mailmap var version verify-commit verify-tag verify-pack patch-id stripspace': LOOKS,
  'merge-tree show-index': LOOKS,
  help: { kind: 'inspect', flags: '-a --all -g --guides -c --config -m --man', operands: 'text' },
  describe: { ...LOOKS, options: { '--match --exclude': 'text' }, prints: 'word' },
  'merge-base': { ...LOOKS, prints: 'word' },
  'rev-parse': { ...LOOKS, handle: revParse },
  shortlog: { ...LOOKS, options: { ...DIFF_OPTIONS, '-n --committer': {} }, handle: log },
  'rev-list': {
    ...LOOKS,
    flags: '* -#',
    options: { '--output': 'write', '-n --max-count --grep': 'text' },
    handle: commitIds,
  },
  'range-diff': { ...LOOKS, options: DIFF_OPTIONS, handle: log },
  'log whatchanged': {
    kind: 'inspect',
    flags: '* -#',
    options: DIFF_OPTIONS,
    handle: (run) => {
      log(run);
      commitIds(run);
    },
  },
  show: { kind: 'inspect', flags: '* -#', options: DIFF_OPTIONS, handle: show },
  'diff diff-files diff-index diff-tree': {
    kind: 'inspect',
    flags: '* -z',
    options: DIFF_OPTIONS,
    handle: (run) => {
      diff(run);
      changedNames(run);
    },
  },
  'difftool mergetool': {
    kind: 'unknown',
    note: 'it runs the tool that the configuration names',
    flags: '*',
    options: { ...DIFF_OPTIONS, '-x --extcmd': RUNS_HELPER },
    handle: diff,
  },
  'blame annotate': {
    kind: 'inspect',
    flags: '*',
    options: {
      '-L --date --since --ignore-rev': 'text',
      '-M -C': OPTIONAL_TEXT,
      '--contents --ignore-revs-file -S': 'read',
      '--output': 'write',
    },
    handle: blame,
  },
  'cat-file': {
    kind: 'inspect',
    flags: '-p -t -s -e -z -Z --buffer --unordered --batch-all-objects --follow-symlinks --textconv --filters',
    options: { '--batch --batch-command': OPTIONAL_TEXT, '--batch-check': OPTIONAL_TEXT, '--path': 'text' },
    handle: catFile,
  },
  grep: {
    kind: 'inspect',
    flags: '* -# -z --or --and --not --no-color --full-name',
    options: {
      '-l --files-with-matches --name-only -L --files-without-match': {},
      '-e': 'text',
      '-f': 'read',
      '-A -B -C -m --after-context --before-context --context --max-count --max-depth --threads': 'text',
      '-O --open-files-in-pager': { ...RUNS_HELPER, attached: true },
      '--no-index': { attached: true },
      '--untracked': { attached: true },
      '--exclude-standard': {},
      '--no-exclude-standard': { attached: true },
      '--recurse-submodules': { attached: true },
    },
    handle: grep,
  },
  'ls-files': {
    kind: 'inspect',
    flags: '* -z -c --cached -m --modified -d --deleted -o --others --exclude-standard',
    options: { '-x --exclude --format --with-tree': 'text', '-X --exclude-from': 'read' },
    handle: listedFiles,
  },
  'hash-object': {
    kind: 'inspect',
    flags: '--stdin --no-filters --literally',
    options: { '-t --path': 'text', '-w': { kind: 'edit' } },
    operands: 'read',
  },
  archive: {
    kind: 'inspect',
    flags: '-l --list -# --worktree-attributes',
    options: {
      '-o --output': { value: 'write', kind: 'edit' },
      '--add-file': 'read',
      '--format --prefix --mtime --add-virtual-file --remote': 'text',
      '--exec': RUNS_HELPER,
    },
    handle: archive,
  },
  'format-patch': {
    kind: 'edit',
    flags: '* -# -n --signature --subject-prefix',
    options: {
      ...DIFF_OPTIONS,
      '-n': {},
      '-o --output-directory': 'write',
      '--signature-file --description-file': 'read',
      '-v --reroll-count --subject-prefix --signature --to --cc --base --suffix --start-number': 'text',
      '--stdout': { kind: 'inspect' },
      '--no-stdout': { kind: 'edit' },
    },
    handle: show,
  },
};
