// Programs that search trees, and that hand what was found to other programs.
import type { Programs } from '../entry.ts';
import { find } from '../search/find.ts';
import { grep } from '../search/grep.ts';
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
