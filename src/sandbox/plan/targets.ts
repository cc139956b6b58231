// Where approved commands write without naming the place.
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CommandAccess } from '../../core/access.ts';
import { expandHome, searchPath } from '../../core/locations.ts';
import { programOf } from './let-through.ts';

const GLOBAL = ['-g', '--global', 'global', '--location=global'];
const USER_BIN = '~/.local/bin';
const OWN_FOLDERS: ReadonlyMap<string, readonly string[]> = new Map([
  ['pipx', [USER_BIN, '~/.local/share/pipx', '~/.local/state/pipx']],
  ['cargo', ['~/.cargo']],
  ['rustup', ['~/.rustup', '~/.cargo/bin']],
  ['go', ['~/go/bin']],
  ['gem', ['~/.gem', '~/.local/share/gem']],
]);

/** The folders outside the project that an install fills. Those in the home folder are made, to have one to open. */
export function makeInstallTargets(command: CommandAccess, env: NodeJS.ProcessEnv, userHome: string): string[] {
  return (command.kind === 'install' ? foldersOf(command, env) : []).map((folder) => {
    const path = expandHome(folder, userHome);
    if (path !== folder) mkdirSync(path, { recursive: true });
    return path;
  });
}

function foldersOf(command: CommandAccess, env: NodeJS.ProcessEnv): readonly string[] {
  const [program, { words }] = [programOf(command), command.command];
  if (/^(?:npm|pnpm|yarn|bun)$/.test(program)) {
    return words.some((word) => GLOBAL.includes(word)) ? prefixOf(program, env, ['bin', 'lib/node_modules']) : [];
  }
  if (program === 'uv')
    return ['tool', 'python'].includes(words[1] ?? '')
      ? [USER_BIN, '~/.local/share/uv']
      : [env.VIRTUAL_ENV ?? []].flat();
  if (!/^(?:pip|python)[\d.]*$/.test(program)) return OWN_FOLDERS.get(program) ?? [];
  if (words.includes('--user')) return [USER_BIN, '~/.local/lib'];
  if (words[0] !== program) return [];
  if (env.VIRTUAL_ENV) return [env.VIRTUAL_ENV];
  const hasOwnEnvironment = ['.venv', 'venv'].some((name) => command.cwd && existsSync(join(command.cwd.real, name)));
  return hasOwnEnvironment ? [] : prefixOf(program, env, ['bin', 'lib']);
}

/** A program that the system ships installs into `/usr/local`. */
function prefixOf(program: string, env: NodeJS.ProcessEnv, folders: readonly string[]): string[] {
  const bin = searchPath(env).find((folder) => existsSync(join(folder, program)));
  if (bin === undefined) return [];
  const prefix = bin === '/usr/bin' || bin === '/bin' ? '/usr/local' : dirname(bin);
  return folders.map((folder) => join(prefix, folder));
}

const SAVE_SETTINGS = ['config', 'init', 'push', 'branch', 'checkout', 'switch', 'remote', 'submodule', 'worktree'];

/** These save a name or an upstream in the repository's settings, which a confirm rule usually guards. */
export function gitSettings(commands: readonly CommandAccess[]): string[] {
  return commands.flatMap(({ command: { words }, cwd }) => {
    if (words[0] !== 'git' || !SAVE_SETTINGS.includes(words[1] ?? '') || cwd === undefined) return [];
    let top: string = cwd.real;
    while (top !== '/' && !existsSync(join(top, '.git'))) top = dirname(top);
    return [join(top, '.git/config')];
  });
}
