// macOS's own sandbox, with the profile that sandbox-runtime writes. Untested: this has never run on a Mac.
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GuardError, messageOf } from '../../core/errors.ts';
import { searchPath } from '../../core/locations.ts';
import { printable, shellQuote } from '../../core/text.ts';
import type { Confined, Reach } from '../plan/confinement.ts';
import { type NoBackend, none } from './none.ts';

export interface Seatbelt {
  readonly name: 'seatbelt';
  /** Gives a shell command line. */
  readonly wrapCommand: (settings: object) => string;
}

/** The module below is not part of the library's public interface, so the version is fixed. */
const LIBRARY = { name: '@anthropic-ai/sandbox-runtime', version: '0.0.78' };
const FIX = `With Node 22.12 or later, run "npm install -g ${LIBRARY.name}@${LIBRARY.version}".`;
const PATTERN_CHARACTER = /[*?[\]]/;

/** The library is found by its command, since the plugin has no packages of its own. */
export function findSeatbelt(): Seatbelt | NoBackend {
  const command = searchPath(process.env)
    .map((folder) => join(folder, 'srt'))
    .find(existsSync);
  if (!command) return none('sandbox-runtime is not installed', FIX);
  try {
    const load = createRequire(realpathSync(command));
    const { version } = load('../package.json');
    if (version !== LIBRARY.version) throw new GuardError(`it is version ${version}`);
    return { name: 'seatbelt', wrapCommand: load('./sandbox/macos-sandbox-utils.js').wrapCommandWithSandboxMacOS };
  } catch (error) {
    return none(`sandbox-runtime cannot be used (${printable(messageOf(error))})`, FIX);
  }
}

export function seatbeltPrefix(confined: Confined, { wrapCommand }: Seatbelt): string[] {
  const { regions, withheld, variables, network, sockets } = confined;
  const odd = regions.find(({ path }) => PATTERN_CHARACTER.test(path));
  if (odd) throw new GuardError(`the macOS sandbox would take ${printable(odd.path)} for a pattern`);
  const paths = (...reaches: Reach[]): string[] =>
    regions.flatMap(({ path, reach }) => (reaches.includes(reach) ? path : []));
  const writable = paths('writable', 'scratch');
  // A denial outranks every allowance there, so only those inside a writable folder are given.
  const kept = paths('hidden', 'read-only').filter((path) => writable.some((folder) => path.startsWith(`${folder}/`)));
  const line = wrapCommand({
    // The library points TMPDIR at a folder of its own, which is not writable here.
    command: `TMPDIR=${shellQuote(variables.TMPDIR ?? tmpdir())} exec "$@"`,
    binShell: '/bin/sh',
    readConfig: { denyOnly: paths('hidden'), allowWithinDeny: paths('read-only', 'writable') },
    writeConfig: { allowOnly: ['/dev', ...writable], denyWithinAllow: kept },
    needsNetworkRestriction: !network,
    allowUnixSockets: sockets,
    allowPty: true,
    unsetEnvVars: withheld,
    setEnvVars: variables,
  });
  return ['/bin/sh', '-c', `exec ${line} guard "$@"`, 'guard'];
}
