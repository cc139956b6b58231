// Looking at processes, devices and the network's state, and signalling processes.
import type { ProgramEntry, Programs } from '../entry.ts';
import { kill, ps, setsWithOperands, sysctl } from '../handlers/machine.ts';
import { ONLY_LOOKS } from './effects.ts';

const CHANGES = { kind: 'system' } as const;
const IP_OBJECT: ProgramEntry = {
  kind: 'inspect',
  subcommands: { 'show sh list ls get': ONLY_LOOKS, exec: { kind: 'system', operands: 'text command' }, '*': 'system' },
};

export const MACHINE: Programs = {
  ps: {
    kind: 'inspect',
    flags: '*',
    options: { '-o -O --format -p --pid --ppid -u -U --user -g -G -C -t -q --sort --cols --width': 'text', '-E': {} },
    handle: ps,
  },
  [`top htop free uptime vmstat iostat mpstat pidstat pidof pstree pmap netstat lscpu lsblk lsusb lsmod lsmem lsns
    w sw_vers system_profiler vm_stat lsb_release systemd-detect-virt`]: ONLY_LOOKS,
  'df pgrep lsof': ONLY_LOOKS,
  'who users last findmnt': { kind: 'inspect', flags: '*', operands: 'maybe-read' },
  lspci: { kind: 'inspect', flags: '-v -n -k -t -m -D', options: { '-s -d': 'text' } },
  ss: {
    kind: 'inspect',
    flags: '*',
    options: { '-K --kill': CHANGES, '-D --diag': 'write', '-F --filter': 'read', '-f -A': 'text' },
    operands: 'text',
  },
  fuser: { kind: 'inspect', flags: '*', options: { '-k --kill': CHANGES, '-n': 'text' }, operands: 'text' },
  'nvidia-smi': {
    kind: 'inspect',
    flags: '-L --list-gpus -q --query',
    options: { '--query-gpu --query-compute-apps --format -i --id -d -l': 'text' },
    subcommands: { 'topo dmon pmon': 'inspect' },
    clusters: false,
  },
  dmesg: {
    kind: 'inspect',
    flags: '*',
    options: {
      '-c -C -D -E --clear --read-clear --console-off --console-on': CHANGES,
      '-n --console-level': { ...CHANGES, value: 'text' },
      '-F --file -K --kmsg-file': 'read',
      '-l --level -f --facility': 'text',
    },
    operands: 'text',
  },
  journalctl: {
    kind: 'inspect',
    flags: '*',
    options: {
      '-u --unit -S --since -U --until -p --priority -o --output -g --grep -t --identifier': 'text',
      '--file -i -D --directory --root': 'read',
      '--cursor-file': 'edit',
      '--rotate --flush --sync --relinquish-var --smart-relinquish-var --setup-keys --update-catalog': CHANGES,
      '--vacuum-size --vacuum-time --vacuum-files': { value: 'text', kind: ['system', 'destroy'] },
    },
    operands: 'text',
  },
  ip: {
    kind: 'inspect',
    flags: '-4 -6 -s -d -o -j -p -c -br -brief -json -color -details -oneline -stats',
    options: { '-b -batch': { value: 'read', kind: 'system' } },
    clusters: false,
    subcommands: { '*': IP_OBJECT },
  },
  ifconfig: { kind: 'inspect', flags: '-a -s -v -l', handle: setsWithOperands(2) },
  route: { kind: 'inspect', flags: '-n -e -4 -6', subcommands: { get: ONLY_LOOKS, '*': 'system' } },
  arp: { kind: 'inspect', flags: '-a -n -e -v', options: { '-d -s': CHANGES }, operands: 'text' },
  sysctl: {
    kind: 'inspect',
    flags: '-a -A --all -n -N -e -b -h -q',
    options: { '-w --write -p --load -f --system': { ...CHANGES, operands: 'maybe-read' } },
    handle: sysctl,
  },
  kill: { kind: 'system', raw: true, handle: kill },
  'pkill killall renice': { kind: 'system', flags: '*', operands: 'text' },
};
