// Where a trial's files come from, and which of them are protected.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GuardError, messageOf } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import { hostOfUrl } from '../../core/hosts.ts';
import { expandHome } from '../../core/locations.ts';
import { resolvePath } from '../../core/paths.ts';
import { clip, printable } from '../../core/text.ts';
import type { Source } from './record.ts';
import { isByDefault, permitsQuietly, type Rulings } from './rulings.ts';

export interface Origin {
  readonly source: Source;
  /** The real path of the folder to copy. */
  readonly top: string;
  readonly mayCopy: (relative: string) => boolean;
}

const GIT_URL = /^(?:https?|ssh|git|file):\/\//i;
const SCP_LIKE = /^(\w[\w.-]*@[\w.-]+):/;
const CREDENTIALS = /(https?:\/\/)[^/\s]*@/gi;
const CLONE_MS = 300_000;
/** No place on this machine, so that only patterns such as the one for every `.env` apply. */
const ELSEWHERE = '/guard-trial';

/** A repository is cloned into `scratch`. */
export function openOrigin(from: string, scratch: string, rulings: Rulings, isPerson: boolean): Origin {
  const view = new FileView();
  const local = (path: string): Origin['mayCopy'] => {
    const { hermesHome, hermesRoot } = rulings.locations;
    // These hold keys that a policy may not name, and the trials themselves.
    const homes = [hermesHome, hermesRoot].map((home): string => resolvePath(home, view).real);
    const top = realFolder(path);
    const mayCopy = (relative: string): boolean =>
      !homes.includes(join(top, relative)) &&
      permitsQuietly(rulings.onFile('read', `${path}/${relative}`, view), isPerson);
    if (!mayCopy('.')) throw new GuardError(`${printable(path)} is protected, so a trial cannot copy it`);
    return mayCopy;
  };
  const remote = (): Origin['mayCopy'] => {
    const host = hostOfUrl(from.replace(SCP_LIKE, 'ssh://$1/'));
    if (!host) throw new GuardError('--from: that git URL names no host');
    const ruling = rulings.on({ type: 'network', action: 'network', host });
    if (!permitsQuietly(ruling, isPerson))
      throw new GuardError(`the policy does not allow fetching from ${host} (${printable(ruling.rule)})`);
    return (relative) => {
      const read = rulings.onFile('read', join(ELSEWHERE, relative), view);
      return read.verdict === 'allow' || isByDefault(read);
    };
  };

  if (!GIT_URL.test(from) && !SCP_LIKE.test(from)) {
    const path = resolve(expandHome(from, rulings.locations.userHome));
    return { source: { type: 'folder', path: realFolder(path) }, top: realFolder(path), mayCopy: local(path) };
  }
  const mayCopy = /^file:/i.test(from) ? local(fileURLToPath(from).replace(/\/\.git\/?$/, '')) : remote();
  const top = join(scratch, 'clone');
  return { source: { type: 'git', url: from.replace(CREDENTIALS, '$1'), commit: clone(from, top) }, top, mayCopy };
}

export function emptyOrigin(scratch: string): Origin {
  return { source: { type: 'empty' }, top: mkdtempSync(join(scratch, 'empty-')), mayCopy: () => false };
}

export function realFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new GuardError(`${printable(path)} is not a folder`);
  return realpathSync.native(path);
}

/** Git with none of the user's settings, so that no hook, filter or diff driver runs. */
export function plainGit(cwd: string): { cwd: string; env: NodeJS.ProcessEnv; encoding: 'utf8'; stdio: 'pipe' } {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C' };
  return { cwd, env, encoding: 'utf8', stdio: 'pipe' };
}

/** The user's settings and keys serve the download alone, not the checkout. Returns the commit. */
function clone(url: string, into: string): string {
  try {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_DIR: undefined, GIT_WORK_TREE: undefined };
    const options = ['--quiet', '--depth=1', '--no-checkout', '--template='];
    execFileSync('git', ['clone', ...options, '--', url, into], { env, stdio: 'pipe', timeout: CLONE_MS });
    execFileSync('git', ['checkout', '--quiet', 'HEAD'], plainGit(into));
    return execFileSync('git', ['rev-parse', 'HEAD'], plainGit(into)).trim();
  } catch (error) {
    const cause = /^(?:fatal|error): (.*)/m.exec(messageOf(error))?.[1] ?? messageOf(error);
    throw new GuardError(`could not clone the repository: ${printable(clip(cause.replace(CREDENTIALS, '$1'), 300))}`);
  }
}
