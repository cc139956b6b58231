// Programs that list files, or show them without changing anything.

import type { Programs } from '../entry.ts';
import { readListed } from '../handlers/file-text.ts';
import { checksums } from '../handlers/files/checksums.ts';
import { wholeLines, writesSecond } from '../handlers/filters/outputs.ts';
import { cat } from '../handlers/printing.ts';
import { ls } from '../search/ls.ts';

export const VIEWING: Programs = {
  'ls dir vdir': {
    kind: 'inspect',
    flags: '*',
    options: { '-I --ignore --hide --width --tabsize --sort --time --time-style --format --block-size': 'text' },
    operands: 'read',
    fallback: '.',
    handle: ls,
  },
  'eza exa lsd': {
    kind: 'inspect',
    flags: '*',
    options: { '-L --level --depth -I --ignore-glob --sort --time-style': 'text', '--config-file': 'read' },
    operands: 'read',
    fallback: '.',
  },
  stat: { kind: 'inspect', flags: '*', options: { '-c --format --printf': 'text' }, operands: 'read' },
  'lsattr getfacl namei': { kind: 'inspect', flags: '*', operands: 'read' },
  file: {
    kind: 'inspect',
    flags: `-b --brief -i -I --mime --mime-type --mime-encoding --extension -L --dereference -h --no-dereference
      -k --keep-going -z --uncompress -Z -s --special-files -N --no-pad -0 --print0 -r --raw -E -n -p -v`,
    options: { '-F --separator -e --exclude -P --parameter': 'text', '-m --magic-file': 'read' },
    operands: 'read',
  },

  cat: { kind: 'inspect', flags: '*', operands: 'read', handle: cat },
  'head tail': {
    kind: 'inspect',
    flags: '* -#',
    options: { '-n --lines -s --sleep-interval --pid --max-unchanged-stats': 'text', '-c --bytes': 'text' },
    operands: 'read',
    handle: wholeLines,
  },
  wc: {
    kind: 'inspect',
    flags: '*',
    options: { '--files0-from': 'read' },
    operands: 'read',
    prints: 'number',
    handle: readListed,
  },
  nl: { kind: 'inspect', flags: '*', options: { '-b -d -f -h -i -l -n -s -v -w': 'text' }, operands: 'read' },
  tac: { kind: 'inspect', flags: '*', options: { '-s --separator': 'text' }, operands: 'read' },
  rev: { kind: 'inspect', flags: '*', operands: 'read' },
  od: { kind: 'inspect', flags: '*', options: { '-A -j -N -t': 'text' }, operands: 'read' },
  'hexdump hd': {
    kind: 'inspect',
    flags: '*',
    options: { '-e --format -n --length -s --skip': 'text', '-f --format-file': 'read' },
    operands: 'read',
  },
  xxd: {
    kind: 'inspect',
    flags: '-a -b -C -d -E -e -i -p -ps -plain -r -revert -u -rp -#',
    options: { '-c -cols -g -l -len -n -name -o -s -seek -R': 'text' },
    operands: 'read write',
    handle: writesSecond,
  },
  strings: {
    kind: 'inspect',
    flags: '* -#',
    options: { '-n --bytes -t --radix -e --encoding': 'text' },
    operands: 'read',
    // `@FILE` stands for the arguments in that file.
    handle: (run) => {
      for (const { text } of run.operands.filter((arg) => arg.text.startsWith('@')))
        run.unknownTarget('read', text, 'it reads the files that a list names');
    },
  },
  'base64 base32 basenc': {
    kind: 'inspect',
    flags: '*',
    // On macOS, `-o` names the output.
    options: { '-w --wrap -b --break': 'text', '--input': 'read', '-o --output': { value: 'write', kind: 'edit' } },
    operands: 'read',
  },
  'md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum md5': {
    kind: 'inspect',
    flags: '*',
    options: { '-a --algorithm -l --length': 'text', '-c --check': {} },
    operands: 'read',
    handle: checksums,
  },
};
