// Raw connections, name look-ups and mail.
import type { Programs } from '../entry.ts';
import { dig, netcat, socat } from '../handlers/sockets.ts';

export const SOCKETS: Programs = {
  'nc ncat netcat': {
    kind: 'publish',
    flags: '-4 -6 -u --udp -v --verbose -n -N -k -C -d --ssl',
    options: {
      '-z': {},
      '-w --wait -q -i -p -s -G': 'text',
      '-l --listen': { kind: 'system', note: 'it listens for connections' },
      '-U --unixsock': { kind: 'system' },
      '-x --proxy': 'host',
      '-o --output': 'write',
      '-e --exec -c --sh-exec': {
        value: 'shell',
        kind: ['publish', 'system'],
        note: 'the other side drives a program',
      },
    },
    prints: 'download',
    handle: netcat,
  },
  socat: { kind: ['publish', 'system'], raw: true, exact: true, prints: 'download', handle: socat },
  telnet: { kind: 'publish', flags: '-4 -6', options: { '-l': 'text', '-n': 'write' }, operands: 'host text...' },
  'ftp lftp mosh': { kind: ['publish', 'unknown'], flags: '*', exact: true },
  'ping ping6': {
    kind: 'inspect',
    flags: '-4 -6 -n -q -v -D -O -o',
    options: { '-c -i -W -w -s -t -I -M': 'text' },
    operands: 'host',
  },
  'traceroute tracepath': {
    kind: 'inspect',
    flags: '-4 -6 -n -I -T',
    options: { '-m -p -q -w': 'text' },
    operands: 'host text...',
  },
  'dig host nslookup': {
    kind: 'inspect',
    flags: '-4 -6 -a -v -x -debug',
    options: { '-t -p -c -W -type -query -timeout -port': 'text', '-f': { value: 'read', kind: 'unknown' } },
    clusters: false,
    handle: dig,
  },
  whois: { kind: 'inspect', options: { '-h --host': 'host' }, operands: 'host' },
  'mail mailx mutt sendmail msmtp': {
    kind: 'publish',
    flags: '-v -t -n -i',
    options: { '-s --subject -c -b -r -f': 'maybe-read', '-a -A --attach -q': 'read' },
    exact: true,
  },
  'nmap tcpdump tshark ngrok cloudflared tailscale': { kind: 'system', flags: '*' },
};
