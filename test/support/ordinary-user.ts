// Lets a test that runs as root start Hermes as an ordinary user.
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Hermes } from './hermes.ts';

const NOBODY = '65534';

/** Hands the throwaway folder over. Root's home is closed to others, so the programs in it are mounted in an empty one. */
export function asOrdinaryUser({ root, venv }: Hermes): string[] {
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, root]);
  const prefixOf = (program: string) => dirname(dirname(realpathSync(program)));
  const project = fileURLToPath(new URL('../..', import.meta.url));
  const needed = [project, realpathSync(venv), prefixOf(join(venv, 'bin/python')), prefixOf(process.execPath)];
  const mounts = needed
    .filter((path) => path.startsWith(`${homedir()}/`))
    .flatMap((path) => ['--dir', path, '--ro-bind', path, path]);
  return [
    ...['bwrap', '--dev-bind', '/', '/', '--tmpfs', homedir(), ...mounts],
    ...['setpriv', '--reuid', NOBODY, '--regid', NOBODY, '--clear-groups'],
  ];
}
