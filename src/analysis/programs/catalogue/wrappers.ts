// Programs that start another. One without a kind adds nothing, so only what it starts needs an allowance.
import type { Programs } from '../entry.ts';
import { asUser, env, flock, privileged, script, sudo, tracer, watch } from '../handlers/wrappers.ts';

const ON_A_PROCESS = { kind: 'system', operands: 'text', note: 'it acts on a running process' } as const;

export const WRAPPERS: Programs = {
  env: {
    flags: '-0 --null -v --debug --list-signal-handling --block-signal --default-signal --ignore-signal',
    options: {
      '-i --ignore-environment': {},
      '-u --unset': 'text',
      '-C --chdir': 'folder',
      '-S --split-string': 'text',
    },
    options_first: true,
    handle: env,
  },
  printenv: { kind: 'inspect', flags: '*', operands: 'text' },
  'timeout gtimeout': {
    flags: '--preserve-status --foreground -v --verbose -f -p',
    options: { '-k --kill-after -s --signal': 'text' },
    operands: 'text command',
  },
  nice: { flags: '-#', options: { '-n --adjustment': 'text' }, operands: 'command' },
  ionice: {
    flags: '-t --ignore',
    options: { '-c --class -n --classdata': 'text', '-p --pid -P --pgid -u --uid': ON_A_PROCESS },
    operands: 'command',
  },
  taskset: { flags: '-a --all-tasks -c --cpu-list', options: { '-p --pid': ON_A_PROCESS }, operands: 'text command' },
  chrt: {
    flags: '-b --batch -f --fifo -i --idle -o --other -r --rr -R --reset-on-fork -a --all-tasks -m --max -v --verbose',
    options: { '-p --pid': ON_A_PROCESS },
    operands: 'text command',
  },
  'nohup busybox toybox': { flags: '--list', operands: 'command' },
  'chronic unbuffer ifne': { flags: '-e -v -p -n', operands: 'command' },
  setsid: { flags: '-c --ctty -f --fork -w --wait', operands: 'command' },
  'stdbuf gstdbuf': { options: { '-i --input -o --output -e --error': 'text' }, operands: 'command' },
  caffeinate: { flags: '-d -i -m -s -u', options: { '-t -w': 'text' }, operands: 'command' },
  'time gtime': {
    flags: '-p --portability -v --verbose -q --quiet -a --append -l -h',
    options: { '-f --format': 'text', '-o --output': 'write' },
    operands: 'command',
  },
  'xvfb-run': {
    kind: 'run',
    flags: '-a --auto-servernum -d --auto-display',
    options: {
      '-n --server-num -s --server-args -w --wait -p --xauth-protocol': 'text',
      '-e --error-file -f --auth-file': 'write',
    },
    operands: 'command',
  },
  fakeroot: { flags: '-u --unknown-is-real', options: { '-s': 'write', '-i': 'read' }, operands: 'command' },
  flock: {
    flags: '-s --shared -x -e --exclusive -u --unlock -n --nb --nonblock -o --close -F --no-fork --verbose',
    options: { '-w --wait --timeout -E --conflict-exit-code': 'text' },
    options_first: true,
    handle: flock,
  },
  watch: {
    flags: `-b --beep -c --color -C --no-color -d --differences -e --errexit -g --chgexit -p --precise -t --no-title
      -w --no-wrap -r --no-rerun`,
    options: { '-n --interval -q --equexit': 'text', '-x --exec': {} },
    options_first: true,
    handle: watch,
  },
  script: {
    kind: 'edit',
    flags: '-a --append -e --return -f --flush -F --force -q --quiet',
    options: {
      '-c --command': 'shell',
      '-E --echo -m --logging-format -o --output-limit': 'text',
      '-I --log-in -O --log-out -B --log-io -T --log-timing': 'write',
    },
    handle: script,
  },
  'strace ltrace': {
    flags: '-f -c -C -d -D -i -k -q -r -t -T -v -w -x -y -z -Z -A --follow-forks --summary-only --seccomp-bpf',
    options: {
      '-a -s --string-limit -P --trace-path -X --trace --signal --status': 'text',
      '-e': 'text',
      '-o --output': 'write',
      '-p --attach -u --user': { ...ON_A_PROCESS, value: 'text', operands: 'command' },
    },
    operands: 'command',
    handle: tracer,
  },
  hyperfine: {
    kind: 'run',
    flags: '-N -i --ignore-failure --show-output',
    options: {
      '-w --warmup -m --min-runs -M --max-runs -r --runs -n --command-name -u --time-unit --style --sort': 'text',
      '-s --setup -p --prepare -C --conclude -c --cleanup --reference': 'shell',
      '--export-json --export-csv --export-markdown --export-asciidoc --export-orgmode': 'write',
      '--input': 'read',
    },
    operands: 'shell',
  },

  sudo: {
    kind: 'system',
    flags: '*',
    options: {
      '-u --user -g --group -h --host -p --prompt -C --close-from -r --role -t --type -U --other-user': 'text',
      '-T --command-timeout -R --chroot': 'text',
      '-D --chdir': 'folder',
      '-e --edit': {},
      '-i --login': {},
      '-s --shell': {},
    },
    options_first: true,
    handle: sudo,
  },
  sudoedit: { kind: 'system', flags: '*', options: { '-u --user -g --group -p --prompt': 'text' }, operands: 'edit' },
  'doas pkexec run0': {
    kind: 'system',
    flags: '*',
    options: { '-u --user -g --group -a': 'text', '-C': 'read', '-D --chdir': 'folder' },
    options_first: true,
    handle: privileged,
  },
  'su runuser': {
    kind: 'system',
    flags: '*',
    options: {
      '-c --command --session-command': 'text',
      '-u --user': 'text',
      '-l --login': {},
      '-s --shell -g --group -G --supp-group -w --whitelist-environment': 'text',
    },
    handle: asUser,
  },
  'chroot gosu su-exec': {
    kind: 'system',
    flags: '*',
    options: { '--userspec --groups': 'text' },
    operands: 'maybe-read command',
  },
  unshare: {
    kind: 'system',
    flags: '*',
    options: { '-R --root -S --setuid -G --setgid --propagation --setgroups': 'text', '-w --wd': 'folder' },
    options_first: true,
    handle: privileged,
  },
  'nsenter setpriv': {
    kind: 'system',
    flags: '*',
    options: { '-t --target -S --setuid -G --setgid --reuid --regid --groups --inh-caps --bounding-set': 'text' },
    options_first: true,
    handle: privileged,
  },
};
