// Programs that print a fact or work something out, and read no file's content.
import type { Programs } from '../entry.ts';
import { basename, dirname, mktemp, realpath } from '../handlers/files/path-names.ts';
import { date, id, seq } from '../handlers/filters/outputs.ts';

export const FACTS: Programs = {
  'whoami logname arch tty': { kind: 'inspect', flags: '*', operands: 'text', prints: 'word' },
  nproc: { kind: 'inspect', flags: '*', operands: 'text', prints: 'number' },
  id: { kind: 'inspect', flags: '* -u -g -n', operands: 'text', handle: id },
  'groups uname cal ncal yes sleep which whereis factor numfmt pathchk clear tput locale getconf uuidgen': {
    kind: 'inspect',
    flags: '*',
    operands: 'text',
  },
  hostname: {
    kind: 'inspect',
    flags: '-a -A -d -f -i -I -s --alias --all-fqdns --domain --fqdn --long --ip-address --all-ip-addresses --short',
    options: { '-F --file': { value: 'read', kind: 'system' } },
    prints: 'word',
    handle: (run) => {
      if (run.operands.length > 0) run.is('system');
    },
  },
  seq: {
    kind: 'inspect',
    flags: '* -#',
    options: { '-f --format -s --separator': 'text' },
    operands: 'text',
    handle: seq,
  },
  expr: { kind: 'inspect', raw: true, operands: 'text' },
  bc: { kind: 'inspect', flags: '-l --mathlib -q --quiet -s --standard -w --warn', operands: 'read' },
  date: {
    kind: 'inspect',
    flags: '-u --utc --universal -R --rfc-email --debug -j',
    options: {
      '-d --date --rfc-3339 -v': 'text',
      '-I --iso-8601': { value: 'text', attached: true },
      '-f --file -r --reference': 'read',
      '-s --set': { value: 'text', kind: 'system' },
    },
    handle: date,
  },

  dirname: { kind: 'inspect', flags: '*', handle: dirname },
  basename: { kind: 'inspect', flags: '* -a --multiple', options: { '-s --suffix': 'text' }, handle: basename },
  'realpath readlink': {
    kind: 'inspect',
    flags: '* -f --canonicalize -e --canonicalize-existing -m --canonicalize-missing',
    options: { '--relative-to --relative-base': 'text' },
    handle: realpath,
  },
  mktemp: {
    kind: 'edit',
    flags: '-q --quiet -t',
    options: {
      '-d --directory': {},
      '-u --dry-run': { dry_run: true },
      '-p': 'text',
      '--suffix': 'text',
      '--tmpdir': { value: 'text', attached: true },
    },
    handle: mktemp,
  },
};
