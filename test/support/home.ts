import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome, locate } from '../../src/core/locations.ts';
import { Judge } from '../../src/gate/judge.ts';
import { reportOf } from '../../src/gate/report.ts';
import { SHOP, SHOP_UNCOMMITTED } from './shop/tree.ts';

export const GUARD = fileURLToPath(new URL('../../dist/guard.js', import.meta.url));

/** Names are relative to the workspace, or start with `~/`. A name that ends in `/` is a folder. */
type Tree = Record<string, string | Uint8Array>;

export interface HomeOptions {
  policy?: string;
  files?: Tree;
  /** Each link's name and its target. */
  links?: Record<string, string>;
  /** Makes the workspace a repository, with the files committed. */
  git?: boolean;
}

export type Home = ReturnType<typeof makeHome>;

/** A throwaway HOME with the workspace `~/code/shop`. Call `remove` when done. */
export function makeHome({ policy, files = {}, links = {}, git: isRepository = false }: HomeOptions = {}) {
  // Outside /tmp, which policies treat as scratch space, and outside this repository.
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  mkdirSync(cache, { recursive: true });
  const home = realpathSync(mkdtempSync(join(cache, 'guard-test-')));
  const workspace = join(home, 'code/shop');
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, HERMES_HOME: join(home, '.hermes') };
  const locations = locate({}, env);
  const judge = new Judge(locations);

  const path = (name: string) => resolve(workspace, expandHome(name, home));
  const withParent = (name: string) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    return path(name);
  };
  const write = (tree: Tree) => {
    for (const [name, content] of Object.entries(tree)) {
      if (name.endsWith('/')) mkdirSync(path(name), { recursive: true });
      else writeFileSync(withParent(name), content, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
    }
  };
  const link = (targets: Record<string, string>) => {
    for (const [name, target] of Object.entries(targets)) symlinkSync(expandHome(target, home), withParent(name));
  };
  const git = (...args: string[]) => {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...identity, ...args], { cwd: workspace, env, encoding: 'utf8' });
  };
  /** A call from the workspace on `cli`, unless `more` says otherwise. */
  const call = (tool: string, args = {}, more = {}) => ({ tool, args, cwd: workspace, channel: 'cli', ...more });

  write({ './': '', ...(policy === undefined ? {} : { [locations.policy]: policy }), ...files });
  link(links);
  if (isRepository) {
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('commit', '-qm', 'Start', '--allow-empty');
  }

  return {
    ...{ home, workspace, env, locations, judge, path, write, link, git, call },
    /** What `guard check --json` would say, in this process. */
    check: (tool: string, args = {}, more = {}) => reportOf(judge.check(call(tool, args, more))),
    /** Runs the built command in the workspace: `status`, `stdout` and `stderr`. */
    guard: (...args: string[]) =>
      spawnSync(process.execPath, [GUARD, ...args], { cwd: workspace, env, encoding: 'utf8' }),
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}

/** A repository with secrets, links and scripts, under a policy that uses most of the format. */
export function makeShop(): Home {
  const shop = makeHome({ files: SHOP, git: true });
  shop.write(SHOP_UNCOMMITTED.files);
  shop.link(SHOP_UNCOMMITTED.links);
  return shop;
}
