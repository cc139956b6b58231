// A remote can be a folder on this machine. To push to it is to write there.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { CommandAccess } from '../../core/access.ts';
import { expandHome } from '../../core/locations.ts';
import { rootOf } from '../../gate/preview/git.ts';

const REMOTE_URL = /^remote\.(\S+)\.(?:push)?url (.*)$/gm;
const TIMEOUT_MS = 2000;

/** The repositories on this machine that a `git push` names, or may mean when it names none. */
export function pushTargets({ command: { words }, cwd }: CommandAccess, userHome: string): string[] {
  const root = words[0] === 'git' && words[1] === 'push' && cwd && rootOf(cwd.real);
  if (!root) return [];
  const named = words.slice(2).find((word) => word && !word.startsWith('-'));
  const urls = remotesOf(root).flatMap(([, name, url = '']) => (named === undefined || name === named ? [url] : []));
  return (named && urls.length === 0 ? [named] : urls)
    .map((url) => resolve(root, expandHome(url.replace(/^file:\/\//, ''), userHome)))
    .flatMap((path) => [join(path, '.git'), path].find(isRepository) ?? []);
}

function remotesOf(root: string): RegExpExecArray[] {
  const args = ['-C', root, 'config', '--local', '--get-regexp', '^remote\\.'];
  // Not the agent's PATH, which may name a folder that confined commands can write.
  const env = { PATH: '/usr/bin:/bin:/usr/local/bin' };
  const { stdout } = spawnSync('git', args, { env, encoding: 'utf8', timeout: TIMEOUT_MS });
  return [...(stdout ?? '').matchAll(REMOTE_URL)];
}

function isRepository(folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
}
