// Pagers, editors, and programs that compare, patch or split files.
import type { Programs } from '../entry.ts';
import { diff } from '../handlers/files/comparing.ts';
import { editor, pager } from '../handlers/files/editors.ts';
import { applyPatch, patch } from '../handlers/files/patching.ts';
import { csplit, split } from '../handlers/files/splitting.ts';

export const EDITING: Programs = {
  'less more most': {
    kind: 'inspect',
    flags: '-# -R -r -S -N -n -F -X -i -I -E -e -K -M -m -s -f -d --RAW-CONTROL-CHARS --chop-long-lines --LINE-NUMBERS',
    options: { '-p --pattern -x --tabs': 'text', '-o --log-file -O --LOG-FILE': 'write' },
    handle: pager,
  },
  'bat batcat': {
    kind: 'inspect',
    flags: '-p --plain -P --no-pager -n --number -A --show-all -f --force-colorization -S -u -L --list-languages',
    options: {
      '-l --language -r --line-range -H --highlight-line --style --theme --paging --color --wrap --tabs': 'text',
      '--pager': 'shell',
    },
    operands: 'read',
    handle: (run) => {
      if (run.operands[0]?.text === 'cache') run.notUnderstood('it rebuilds or clears its cache');
    },
  },
  'vi vim nvim view vimdiff ex ed nano pico emacs micro hx': {
    kind: 'unknown',
    note: 'an editor can open any file and run any command',
    flags: '*',
    options: { '-c --cmd': 'text', '-R': {}, '-S -u': 'read' },
    exact: true,
    handle: editor,
  },

  'diff colordiff': {
    kind: 'inspect',
    flags: '* -#',
    options: {
      '-r --recursive': {},
      '--no-dereference': {},
      '-x --exclude': 'text',
      '-X --exclude-from': 'read',
      '--from-file --to-file': 'text',
      '-U -C -W --width -I --ignore-matching-lines -F --show-function-line -L --label -D --ifdef -S': 'text',
    },
    handle: diff,
  },
  cmp: {
    kind: 'inspect',
    flags: '*',
    options: { '-i --ignore-initial -n --bytes': 'text' },
    operands: 'read read text...',
  },
  'diff3 sdiff': {
    kind: 'inspect',
    flags: '-a -A -e -E -m --merge -s --suppress-common-lines -l -b -B -i -W',
    options: { '-L --label -w --width': 'text' },
    operands: 'read',
  },
  patch: {
    kind: 'edit',
    flags: `-R --reverse -N --forward -f --force -t --batch -s --silent --quiet -u --unified -c --context -E -l
      --ignore-whitespace --remove-empty-files --verbose --binary --merge --no-backup-if-mismatch`,
    options: {
      '-p --strip': 'text',
      '-i --input': 'text',
      '-F --fuzz': 'text',
      '-d --directory': 'folder',
      '-o --output': 'write',
      '-r --reject-file': 'write',
      '-b --backup': {},
      '--dry-run': { dry_run: true },
    },
    handle: patch,
  },
  // Codex's, which it also offers in the shell.
  'apply_patch applypatch': { kind: 'edit', raw: true, handle: applyPatch },

  split: {
    kind: 'edit',
    flags: '-# -e --elide-empty-files -u --unbuffered --verbose',
    options: {
      '-l --lines -b --bytes -C --line-bytes -n --number -t --separator': 'text',
      '-a --suffix-length': 'text',
      '-d --numeric-suffixes -x --hex-suffixes': {},
      '--additional-suffix': 'text',
      '--filter': 'text',
    },
    handle: split,
  },
  csplit: {
    kind: 'edit',
    flags: '-k --keep-files -s --quiet --silent -z --elide-empty-files --suppress-matched',
    options: { '-f --prefix': 'text', '-n --digits': 'text' },
    operands: 'read text...',
    handle: csplit,
  },
};
