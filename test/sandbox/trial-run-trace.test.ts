// Traces as text: nothing here is run or contacted.
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/sandbox/trial/limits.ts';
import { Observer } from '../../src/sandbox/trial/observe.ts';
import { verdictOn } from '../../src/sandbox/trial/verdict.ts';

const hex = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
const inet = (address: string, port: number) =>
  `{sa_family=AF_INET, sin_port=htons(${port}), sin_addr=inet_addr("${hex(address)}")}`;
const connect = (address: string, port: number) =>
  `[pid 7] connect(3, ${inet(address, port)}, 16) = -1 ENETUNREACH (x)`;
const bind = (result: string) => `[pid 7] bind(3, ${inet('0.0.0.0', 80)}, 16) = ${result}`;
const OPEN_DECOY = `[pid 7] openat(AT_FDCWD, "${hex('link')}", O_RDONLY) = 3<${hex('/decoy')}>`;

function judge(lines: string[], network = false) {
  const observer = new Observer('launch', ['/decoy']);
  for (const line of [`execve("${hex('/bin/launch')}", [], NULL) = 0`, ...lines]) observer.read(line);
  const seen = { connections: observer.connections, decoysOpened: [...observer.opened], gaps: [...observer.gaps] };
  return verdictOn({ ...seen, leaks: [], stoppedBy: null, network, limits: DEFAULT_LIMITS });
}

test.each([
  ['an outside address', [connect('203.0.113.9', 443)], false, 'suspicious'],
  ['an outside address, with the network asked for', [connect('203.0.113.9', 443)], true, 'clean'],
  ['a name look-up', [connect('127.0.0.53', 53)], false, 'suspicious'],
  ['a name look-up, with the network asked for', [connect('127.0.0.53', 53)], true, 'clean'],
  ['its own server', [bind('0'), connect('127.0.0.1', 80)], true, 'clean'],
  ["the host's server", [bind('-1 EADDRINUSE (x)'), connect('127.0.0.1', 80)], true, 'suspicious'],
  [
    'a call that never ends',
    [`[pid 7] connect(3, ${inet('203.0.113.9', 1)}, 16 <unfinished ...>`],
    false,
    'suspicious',
  ],
  ['a datagram', [`sendto(3, "", 0, 0, ${inet('203.0.113.9', 9)}, 16) = 0`], false, 'suspicious'],
  ['a decoy and a connection', [OPEN_DECOY, connect('203.0.113.9', 443)], true, 'dangerous'],
  ['the same with a gap', [OPEN_DECOY, connect('203.0.113.9', 443), 'strace: trouble'], true, 'dangerous'],
  ['a decoy and a gap', [OPEN_DECOY, 'strace: trouble'], false, 'inconclusive'],
  ['a file without a name', ['openat(AT_FDCWD, 0x1, O_RDONLY) = 3'], false, 'inconclusive'],
  ['an untraced child', ['clone(child_stack=NULL, flags=CLONE_UNTRACED|SIGCHLD) = 4'], false, 'inconclusive'],
  ['a garbled result', [`execve("${hex('/x')}", [], NULL) = -1 (errno 18446744073709551359)`], false, 'inconclusive'],
])('%s', (_, lines, network, verdict) => {
  expect(judge(lines, network).verdict).toBe(verdict);
});

test("a socket's name stays text", () => {
  const { reasons } = judge([`connect(3, {sa_family=AF_UNIX, sun_path=@"${hex('a}\n\x1b[2J')}"}, 9) = 0`]);
  expect(reasons).toEqual(['It tried to connect to @a}\\n\\x1b[2J.']);
});
