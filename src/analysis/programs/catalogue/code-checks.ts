// Checkers and inspectors that belong to no one language. Those that load the project's configuration are `run`.
import type { Programs } from '../entry.ts';

export const CODE_CHECKS: Programs = {
  'yamllint actionlint hadolint': {
    kind: 'run',
    flags: '*',
    clusters: false,
    options: { '-c --config --config-file -config-file': 'read', '-f --format -format -ignore --ignore': 'text' },
    operands: 'maybe-read',
  },
  codespell: {
    kind: 'run',
    flags: '-f --check-filenames -s --summary --count',
    options: {
      '-I --ignore-words --config --toml': 'read',
      '-L --ignore-words-list -S --skip -q --quiet-level': 'text',
    },
    operands: 'read-tree',
    fallback: '.',
  },
  'nm readelf size objdump': {
    kind: 'inspect',
    flags: '-a -A -C -d -D -g -h -l -n -p -r -s -t -T -u -W -x --demangle --defined-only --dynamic --wide',
    operands: 'read',
    handle: (run) => {
      if (run.operands.some(({ text }) => text.startsWith('@'))) run.notUnderstood('it takes options from a file');
    },
  },
  // It may run the loader that the file names.
  ldd: { kind: 'run', flags: '-v -u -d -r', operands: 'read' },
  'pkg-config pkgconf': {
    kind: 'inspect',
    flags: '--cflags --libs --static --modversion --exists --list-all',
    options: { '--variable --atleast-version': 'text' },
    operands: 'maybe-read',
  },
  valgrind: {
    kind: 'run',
    flags: '-q --quiet -v -s',
    options: {
      '--tool --leak-check --show-leak-kinds --track-origins --error-exitcode': 'text',
      '--suppressions': 'read',
    },
    options_first: true,
    operands: 'command',
  },
  protoc: {
    kind: 'run',
    options: {
      '-I --proto_path': 'read',
      '--python_out --pyi_out --grpc_python_out --go_out --go-grpc_out --java_out --cpp_out -o': 'write',
      '--go_opt --go-grpc_opt': 'text',
    },
    operands: 'read',
  },
};
