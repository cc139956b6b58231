// Fixed signs that a process deserves a look. Each is a fact in plain words; none is a verdict.
import { basename } from 'node:path';
import type { Running } from '../process-facts.ts';
import { endpoint, isListening, type Socket } from './socket.ts';

export interface Evidence extends Pick<Running, 'name' | 'program' | 'words'> {
  readonly parentName: string;
  readonly sockets: readonly Socket[];
  readonly hasNetworkInput: boolean;
  readonly preload: string;
}

const DROP_FOLDER = /^(?:\/private)?\/(?:tmp|var\/tmp|dev\/shm|run\/shm)\/|\/Downloads\//;
const INSTALLED = /^\/(?:usr|s?bin|lib\w*|opt|snap|nix|gnu|System)\//;
const SHELL = /^(?:ba|da|z|k|a|c|tc|fi)?sh$/;
const INTERPRETER = /^(?:python[\d.]*|node|perl|ruby|php[\d.]*)$/;
const SERVER = /^(?:nginx|apache2|httpd|lighttpd|caddy|php-fpm.*|mysqld|mariadbd|postgres|redis-server)$/;
const SYSTEM_NAME = /^(?:systemd(?:-.*)?|init|sshd|crond?|rsyslogd|dbus-daemon|udevd|agetty|launchd)$/;
const KERNEL_NAME = /^(?:\[.*\]$|kworker|kthreadd|ksoftirqd|kswapd)/;
const RELAY = /^(?:nc|ncat|netcat|socat)\b/;
const MINER = /stratum\d?\+(?:tcp|ssl|tls):|--donate-level|\b(?:xmrig|minerd|cpuminer)\b/i;
const PIPED_CODE = /\b(?:curl|wget|base64)\b[^|;]{0,500}\|\s*(?:sudo\s+)?(?:\/[\w/]*\/)?(?:ba|da|z)?sh\b/;
const EVERY_ADDRESS = ['0.0.0.0', '::', '*'];
/** The defaults of remote-control kits, IRC botnets and mining pools. */
const ILL_FAMED_PORTS = [1337, 3333, 4444, 6666, 6667, 14444, 31337];

const SIGNS: readonly ((evidence: Evidence) => string | false | undefined)[] = [
  ({ program }) => program?.startsWith('/memfd:') && 'Its program exists only in memory, with no file on disk.',
  ({ program }) =>
    program?.endsWith(' (deleted)') &&
    !program.startsWith('/memfd:') &&
    'Its program was deleted after it started. An upgrade does that too.',
  ({ program = '' }) => DROP_FOLDER.test(program) && `Its program is in a temporary or download folder: ${program}.`,
  ({ name, words }) => {
    const script = words.slice(1).find((word) => !word.startsWith('-')) ?? '';
    const isScript = (SHELL.test(name) || INTERPRETER.test(name)) && /^\S+$/.test(script);
    return isScript && DROP_FOLDER.test(script) && `Its script is in a temporary or download folder: ${script}.`;
  },
  ({ name, program, words: [title = ''] }) =>
    program !== undefined &&
    (KERNEL_NAME.test(name) || KERNEL_NAME.test(title)) &&
    `It is named like a kernel thread, but runs ${program}.`,
  ({ name, program, words: [title = ''] }) =>
    program !== undefined &&
    !INSTALLED.test(program) &&
    (SYSTEM_NAME.test(name) || SYSTEM_NAME.test(basename(title))) &&
    `It is named like a system service, but runs ${program}.`,
  ({ name, program, hasNetworkInput }) =>
    hasNetworkInput &&
    SHELL.test(basename(program ?? name)) &&
    'It is a shell that takes its commands from a network connection.',
  ({ name, parentName }) =>
    SHELL.test(name) && SERVER.test(parentName) && `It is a shell that the server ${parentName} started.`,
  ({ name, words }) =>
    RELAY.test(name) &&
    words.some((word) => /^(?:-[a-z]*[ec]$|--(?:sh-)?exec|exec:|system:)/i.test(word)) &&
    'It hands a network connection to another program.',
  ({ words }) => PIPED_CODE.test(words.join(' ')) && 'It pipes downloaded or encoded text into a shell.',
  ({ words }) => MINER.test(words.join(' ')) && 'Its command line is that of a cryptocurrency miner.',
  ({ preload }) =>
    preload.split(/[: ]/).some((library) => library.includes('/') && !INSTALLED.test(library)) &&
    'LD_PRELOAD makes it load a library from outside the system folders.',
  ({ sockets }) => {
    const open = sockets.find(
      (socket) => socket.protocol === 'tcp' && isListening(socket) && EVERY_ADDRESS.includes(socket.local_address),
    );
    return open && `It accepts connections from any network on port ${open.local_port}, as many servers do.`;
  },
  ({ sockets }) => {
    const found = sockets.find(({ local_port, peer_port = local_port }) => ILL_FAMED_PORTS.includes(peer_port));
    if (!found) return false;
    const use = isListening(found)
      ? `listens on port ${found.local_port}`
      : `is connected to ${endpoint(found.peer_address, found.peer_port)}`;
    return `It ${use}, a port that remote-control kits or mining pools often use.`;
  },
];

export function suspicions(evidence: Evidence): string[] {
  return SIGNS.flatMap((sign) => sign(evidence) || []);
}
