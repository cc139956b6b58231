// Programs that search trees, and that hand what was found to other programs.
import type { Programs } from '../entry.ts';
import { fd } from '../search/fd.ts';
import { find } from '../search/find.ts';
import { grep } from '../search/grep.ts';
import { parallel } from '../search/parallel.ts';
import { xargs } from '../search/xargs.ts';

export const SEARCH: Programs = {
  'grep egrep fgrep rgrep ggrep zgrep zegrep zfgrep bzgrep xzgrep zstdgrep': {
    kind: 'inspect',
    flags: '* -# -E -F -G -P',
    options: {
      '-e --regexp': 'text',
      '-m --max-count': 'text',
      '-A --after-context -B --before-context -C --context -D --devices --label --binary-files --group-separator':
        'text',
      '-d --directories': 'text',
      '-f --file': 'read',
      '--include': 'text',
      '--exclude': 'text',
      '--exclude-dir': 'text',
      '--exclude-from': 'read',
      '--color --colour': { value: 'text', attached: true },
      '-r --recursive': {},
      '-R --dereference-recursive -S': {},
      '-l --files-with-matches -L --files-without-match': {},
      '-Z --null': {},
      '-c --count': {},
      '-q --quiet --silent': {},
      '-H --with-filename': {},
      '-v --invert-match': {},
      '-i --ignore-case': {},
      '-w --word-regexp': {},
      '-x --line-regexp': {},
    },
    handle: grep,
  },
  'find gfind': { kind: 'inspect', raw: true, handle: find },
  'fd fdfind': { kind: 'inspect', raw: true, handle: fd },
  tree: {
    kind: 'inspect',
    flags: '*',
    options: {
      '-L -P -I -H -T --charset --filelimit --timefmt --sort': 'text',
      '--gitfile --infofile --hintro --houtro': 'read',
      '-o': { value: 'write', kind: 'edit' },
      '-R': { kind: 'unknown', note: 'it writes a file into each folder' },
    },
    operands: 'read',
    fallback: '.',
  },
  'du gdu': {
    kind: 'inspect',
    flags: '*',
    options: {
      '-B --block-size -d --max-depth -t --threshold --exclude --time-style -I': 'text',
      '-X --exclude-from --files0-from': 'read',
    },
    operands: 'read',
    fallback: '.',
  },
  'locate plocate mlocate': { kind: 'inspect', flags: '*', options: { '-d --database': 'read' }, operands: 'text' },
  parallel: {
    flags: '-k --keep-order -u --ungroup --lb --line-buffer --tag --bar --eta --progress --will-cite -t --verbose -r',
    options: {
      '-j --jobs -P --halt --timeout --delay --retries': 'text',
      '-0 --null': {},
      '-d --delimiter': 'text',
      '--joblog': 'write',
    },
    options_first: true,
    handle: parallel,
  },
  'xargs gxargs': {
    flags: '-t --verbose -p --interactive -x --exit --show-limits',
    options: {
      '-0 --null': {},
      '-r --no-run-if-empty': {},
      '-o --open-tty': {},
      '-a --arg-file': 'read',
      '-d --delimiter': 'text',
      '-I': 'text',
      '-i --replace': { value: 'text', attached: true },
      '-n --max-args': 'text',
      '-L -s --max-chars -E': 'text',
      '-l --max-lines -e --eof': { value: 'text', attached: true },
      '-P --max-procs -R -S': 'text',
    },
    options_first: true,
    handle: xargs,
  },
};
