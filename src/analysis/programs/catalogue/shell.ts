// Shells, and the builtins that leave the shell's state alone.
import { SILENT } from '../../stream.ts';
import type { Programs } from '../entry.ts';
import { test } from '../handlers/conditions.ts';
import { echo, printf } from '../handlers/printing.ts';
import { shell } from '../handlers/shells.ts';

export const SHELL: Programs = {
  'sh bash dash ash zsh ksh': {
    flags: '-c -e -u -x -v -l -s -n -i --login --norc --noprofile --verbose +e +u +x',
    options: { '-o +o': 'text' },
    options_first: true,
    handle: shell,
  },
  echo: { kind: 'inspect', raw: true, handle: echo },
  printf: { kind: 'inspect', raw: true, handle: printf },
  'test [': { kind: 'inspect', raw: true, handle: test },
  ': true false': {
    kind: 'inspect',
    raw: true,
    handle: (run) => {
      run.output = SILENT;
    },
  },
  'type dirs times umask ulimit help disown fg bg pwd': { kind: 'inspect', flags: '*', operands: 'text' },
  jobs: { kind: 'inspect', flags: '-l -n -p -r -s', operands: 'text' },
};
