// What a trial sees. It starts from nothing: the system's programs, the copy and the decoys are added.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AWAY_FROM_DECOYS, type Decoy } from './decoys.ts';
import { MB } from './limits.ts';

const HOME = '/home/user';
const WORKSPACE = '/workspace';
const NODE = '/opt/node';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** The rest of /etc can hold passwords and keys, which root could read. */
const SETTINGS = [
  ...['alternatives', 'ld.so.cache', 'localtime', 'os-release', 'passwd', 'group', 'nsswitch.conf', 'hosts'],
  ...['protocols', 'services', 'mime.types', 'fonts', 'terminfo'],
  ...['ssl/certs', 'ssl/cert.pem', 'pki/tls/certs', 'pki/ca-trust', 'ca-certificates'],
];
const RUNTIME_SETTINGS = /^(java|python3)/;

const ENVIRONMENT = {
  HOME,
  PATH: `${NODE}/bin:/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin`,
  LANG: 'C.UTF-8',
  TERM: 'dumb',
  // Calls that these tools make unasked would count against the command.
  NPM_CONFIG_UPDATE_NOTIFIER: 'false',
  NPM_CONFIG_AUDIT: 'false',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  ...AWAY_FROM_DECOYS,
};

export interface World {
  readonly copy: string;
  readonly decoys: readonly Decoy[];
  readonly network: boolean;
  readonly memoryMb: number;
}

export function placeOf({ place }: Decoy): string {
  return join(HOME, place);
}

/** Parents first. Each folder above a decoy is a mount of its own, so that no decoy can be given another path. */
export function foldersInMemory(decoys: readonly Decoy[]): string[] {
  const above = (path: string): string[] => (path === HOME ? [] : [...above(dirname(path)), dirname(path)]);
  return ['/tmp', '/var/tmp', '/dev/shm', ...new Set(decoys.map(placeOf).flatMap(above))];
}

export function bubblewrapOptions({ copy, decoys, network, memoryMb }: World): string[] {
  const runtimes = readdirSync('/etc').filter((name) => RUNTIME_SETTINGS.test(name));
  const settings = [...SETTINGS, ...runtimes, ...(network ? ['resolv.conf'] : [])];
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--hostname', 'localhost'],
    network ? ['--share-net'] : [],
    ['--new-session', '--die-with-parent', '--clearenv'],
    ...Object.entries(ENVIRONMENT).map((variable) => ['--setenv', ...variable]),
    ...SYSTEM.filter(existsSync).map((path) => asItIs(path, path)),
    ...settings.map((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
    ...nodeMounts(),
    ['--proc', '/proc', '--dev', '/dev'],
    ...foldersInMemory(decoys).map((folder) => ['--size', String(memoryMb * MB), '--tmpfs', folder]),
    ...decoys.map((decoy) => ['--bind', decoy.file, placeOf(decoy)]),
    ['--bind', copy, WORKSPACE, '--chdir', WORKSPACE],
    ...['/proc', '/dev', '/'].map((path) => ['--remount-ro', path]),
  ].flat();
}

/** Guard's own Node with its npm, which a version manager keeps in the home folder. Nothing beside them comes along. */
function nodeMounts(): string[][] {
  const node = realpathSync(process.execPath);
  const beside = ['bin/npm', 'bin/npx', 'lib/node_modules/npm'].flatMap((name) => {
    const path = join(node, '../..', name);
    return existsSync(path) ? [asItIs(path, join(NODE, name))] : [];
  });
  return node.startsWith('/usr/bin/') ? [] : [asItIs(node, `${NODE}/bin/node`), ...beside];
}

function asItIs(path: string, inside: string): string[] {
  return lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), inside] : ['--ro-bind', path, inside];
}
