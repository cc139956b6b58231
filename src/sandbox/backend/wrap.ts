import { GuardError } from '../../core/errors.ts';
import type { Confinement } from '../plan/confinement.ts';
import { bubblewrapPrefix } from './bubblewrap.ts';
import { type Backend, findBackend } from './find.ts';
import { seatbeltPrefix } from './seatbelt.ts';

/**
 * The words to put before a command's own, to run it confined in the folder and environment that it is started with.
 * Throws where there is no sandbox. Signal the process group, not the first process.
 */
export function wrap(confinement: Confinement, given?: Backend): string[] {
  if (confinement.type === 'unconfined') return [];
  const backend = given ?? findBackend();
  if (backend.name === 'none') throw new GuardError(`there is no sandbox: ${backend.reason}. ${backend.fix}`);
  return backend.name === 'bubblewrap' ? bubblewrapPrefix(confinement, backend) : seatbeltPrefix(confinement, backend);
}
