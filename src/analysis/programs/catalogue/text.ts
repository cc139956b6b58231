// Filters: text in, text out.
import type { Programs } from '../entry.ts';
import { readListed } from '../handlers/file-text.ts';
import { tr, wholeLines, writesSecond } from '../handlers/filters/outputs.ts';

export const TEXT: Programs = {
  sort: {
    kind: 'inspect',
    flags: `-b -c -C -d -f -g -h -i -M -m -n -R -r -s -u -V -z --check --debug --dictionary-order --general-numeric-sort
      --human-numeric-sort --ignore-case --ignore-leading-blanks --ignore-nonprinting --merge --month-sort
      --numeric-sort --random-sort --reverse --stable --unique --version-sort --zero-terminated`,
    options: {
      '-k --key -t --field-separator -S --buffer-size --sort --parallel --batch-size': 'text',
      '-o --output': { value: 'write', kind: 'edit' },
      '-T --temporary-directory': 'write',
      '--random-source': 'read',
      '--compress-program': { value: 'command', kind: 'unknown', note: 'it hands its data to another program' },
      '--files0-from': 'read',
    },
    operands: 'read',
    prints: 'some-lines',
    handle: readListed,
  },
  uniq: {
    kind: 'inspect',
    flags: '* -#',
    options: { '-f --skip-fields -s --skip-chars -w --check-chars': 'text' },
    operands: 'read write',
    handle: (run) => {
      wholeLines(run);
      writesSecond(run);
    },
  },
  shuf: {
    kind: 'inspect',
    flags: '-r --repeat -z --zero-terminated',
    options: {
      '-n --head-count -i --input-range': 'text',
      '-e --echo': { operands: 'text' },
      '-o --output': { value: 'write', kind: 'edit' },
      '--random-source': 'read',
    },
    operands: 'read',
  },
  cut: {
    kind: 'inspect',
    flags: '*',
    options: { '-b --bytes -c --characters -d --delimiter -f --fields --output-delimiter': 'text' },
    operands: 'read',
  },
  tr: { kind: 'inspect', flags: '*', options: { '-d --delete': {} }, operands: 'text', handle: tr },
  'envsubst colrm': { kind: 'inspect', flags: '*', operands: 'text' },
  paste: { kind: 'inspect', flags: '*', options: { '-d --delimiters': 'text' }, operands: 'read' },
  join: { kind: 'inspect', flags: '*', options: { '-a -e -j -o -t -v -1 -2': 'text' }, operands: 'read' },
  'comm tsort col': { kind: 'inspect', flags: '*', options: { '--output-delimiter': 'text' }, operands: 'read' },
  column: {
    kind: 'inspect',
    flags: '*',
    options: { '-s --separator -o --output-separator -c --output-width -N --table-columns -R -H -W -l': 'text' },
    operands: 'read',
  },
  'fold fmt': {
    kind: 'inspect',
    flags: '* -#',
    options: { '-w --width -p --prefix -g --goal': 'text' },
    operands: 'read',
  },
  'expand unexpand': { kind: 'inspect', flags: '* -#', options: { '-t --tabs': 'text' }, operands: 'read' },
  pr: { kind: 'inspect', flags: '* -#', options: { '-h --header -l --length -w --width': 'text' }, operands: 'read' },
  iconv: {
    kind: 'inspect',
    flags: '-c -l --list -s --silent --verbose',
    options: { '-f --from-code -t --to-code': 'maybe-read', '-o --output': { value: 'write', kind: 'edit' } },
    operands: 'read',
  },
  'dos2unix unix2dos mac2unix unix2mac': {
    kind: 'edit',
    flags: '-f --force -k --keepdate -o --oldfile -q --quiet -v --verbose -b -r -s --safe -n --newfile',
    options: { '-c --convmode': 'text', '-i --info': { kind: 'inspect', operands: 'read' } },
    operands: 'edit',
  },
};
