// Services, schedulers and terminal multiplexers: what runs later, or outlives the call.
import type { Programs } from '../entry.ts';
import { at, crontab, screen, tmux } from '../handlers/later.ts';
import { DELETES_HERE, SHOWS_SECRETS } from './effects.ts';

export const SERVICES: Programs = {
  systemctl: {
    kind: 'inspect',
    flags: `--user --system --no-pager --no-legend --plain --now --failed --value --no-block -a --all -l --full -q
      --quiet -f --force`,
    options: { '-t --type --state -p --property -n --lines -o --output -s --signal': 'text', '-H --host': 'host' },
    subcommands: {
      'status show cat list-* is-* get-default help': { kind: 'inspect', operands: 'text' },
      'show-environment': SHOWS_SECRETS,
      '*': 'system',
    },
  },
  'service rc-service': {
    kind: 'inspect',
    flags: '--status-all',
    subcommands: { '*': { kind: 'system', subcommands: { status: 'inspect', '*': 'system' } } },
  },
  launchctl: {
    kind: 'inspect',
    subcommands: {
      'list print-disabled version help': 'inspect',
      submit: { kind: 'system', options: { '-l': 'text', '-o -e': 'write' }, operands: 'command' },
      '*': { kind: 'system', flags: '*', operands: 'maybe-read' },
    },
  },
  supervisorctl: { kind: 'system', subcommands: { 'status tail pid avail version': 'inspect', '*': 'system' } },
  pm2: {
    kind: 'system',
    flags: '*',
    subcommands: { 'list ls status logs show describe': 'inspect', '*': { kind: 'system', operands: 'maybe-read' } },
  },
  'nginx apachectl apache2ctl httpd caddy sshd redis-server mongod mysqld pg_ctl pg_ctlcluster dockerd': {
    kind: 'system',
    flags: '*',
    operands: 'maybe-read',
  },
  crontab: {
    kind: 'system',
    flags: '-i',
    options: { '-l': { kind: 'inspect' }, '-e': { kind: 'system' }, '-r': DELETES_HERE, '-u': 'text' },
    handle: crontab,
  },
  'at batch': { kind: 'system', flags: '-m -M -v -l -r -d -c', options: { '-f': 'read', '-q -t': 'text' }, handle: at },
  atq: { kind: 'inspect', operands: 'text' },
  atrm: { kind: 'system', operands: 'text' },
  'systemd-run': {
    kind: 'system',
    flags: '--user --system --scope --wait --collect -G -t --pty -P --pipe -q --quiet -d --same-dir -r --no-block',
    options: {
      '-u --unit --description --slice --uid --gid --on-active --on-boot --on-calendar --on-unit-active': 'text',
      '-p --property -E --setenv': { value: 'maybe', kind: 'unknown' },
      '--working-directory': 'folder',
    },
    operands: 'command',
  },
  tmux: { raw: true, handle: tmux },
  screen: {
    kind: 'system',
    flags: '-d -m -D -r -R -x -L -U -A -q -wipe',
    options: { '-ls -list': { kind: 'inspect' }, '-S -p -t -h': 'text', '-X': {}, '-Logfile': 'write' },
    options_first: true,
    handle: screen,
  },
};
