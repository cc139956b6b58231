// Programs that run code given on the command line, in a file or on their input.
import type { Options, Programs } from '../entry.ts';
import { interpreter, node, perlOrRuby, python } from '../handlers/interpreters.ts';
import { mayShowVersion } from '../handlers/tasks.ts';

const ATTACHED = { value: 'text', attached: true } as const;

const NODE_OPTIONS: Options = {
  '-e --eval -p --print -pe': 'text',
  '-r --require --import --loader --experimental-loader': 'maybe-read',
  '--env-file --env-file-if-exists --openssl-config --tsconfig -P --project': 'read',
  '--redirect-warnings --cpu-prof-dir --heap-prof-dir --report-dir --diagnostic-dir': 'write',
  '--test-reporter-destination': 'maybe',
  '--run': 'text',
  '--input-type -C --conditions --title --watch-path --disable-warning -O --compiler-options': 'text',
  '--test-name-pattern --test-skip-pattern --test-reporter --test-concurrency --test-timeout': 'text',
  '-c --check': {},
  '--test': {},
  '-v --version -h --help': {},
};

export const INTERPRETERS: Programs = {
  'python pypy ipython': {
    kind: 'run',
    flags: '*',
    options: { '-c': 'text', '-m': 'text', '-W -X --check-hash-based-pycs': 'text', '-V --version -h --help': {} },
    options_first: true,
    last_options: '-c -m',
    handle: python,
  },
  'node nodejs tsx ts-node vite-node zx nodemon': {
    kind: 'run',
    flags: '*',
    clusters: false,
    options: NODE_OPTIONS,
    options_first: true,
    handle: node,
  },
  perl: {
    kind: 'run',
    flags: '* -# -n -p -a -l -c',
    options: {
      '-e -E': 'text',
      '-I': 'maybe-read',
      '-i': ATTACHED,
      '-M -m -F -C -x': ATTACHED,
      '-V': ATTACHED,
      '-v -h': {},
    },
    options_first: true,
    handle: perlOrRuby('perl'),
  },
  'ruby jruby': {
    kind: 'run',
    flags: '* -# -n -p -a -l -c',
    options: {
      '-e': 'text',
      '-I -r': 'maybe-read',
      '-C': 'folder',
      '-E --encoding': 'text',
      '-i': ATTACHED,
      '-F -W -x': ATTACHED,
      '-v -h': {},
    },
    options_first: true,
    handle: perlOrRuby('ruby'),
  },
  php: {
    kind: 'run',
    flags: '*',
    options: {
      '-r -R -B -E': 'text',
      '-f -F -c': 'read',
      '-d': 'maybe-read',
      '-S': 'text',
      '-t': 'read',
      '-v -h -m -i': {},
    },
    options_first: true,
    handle: interpreter('php', '-r'),
  },
  'lua luajit': {
    kind: 'run',
    flags: '*',
    options: { '-e': 'text', '-l': 'text', '-v': {} },
    options_first: true,
    handle: interpreter('lua', '-e'),
  },
  'Rscript julia': {
    kind: 'run',
    flags: '*',
    options: { '-e --eval': 'text' },
    options_first: true,
    handle: interpreter('other', '-e'),
  },
  java: {
    kind: 'run',
    flags: '*',
    clusters: false,
    options: { '-jar': 'read', '-cp -classpath --class-path -p --module-path': 'maybe-read' },
    operands: 'maybe-read',
    handle: mayShowVersion,
  },
};
