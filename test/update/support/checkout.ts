import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type CodeRecord, Repository } from '../../../src/update/code/index.ts';
import { type InstallOptions, installHermes } from './install.ts';
import type { Upstream } from './upstream.ts';

/** An install without an environment, and its `Repository`, that last as long as the test. */
export function checkoutForTest(upstream: Upstream, options: InstallOptions = {}) {
  const install = installHermes(upstream, { venv: false, ...options });
  onTestFinished(install.remove);
  const repository = new Repository(install.repo, install.env);
  const folderOf = ({ held_by }: CodeRecord) => join(install.home, 'points', /\d+/.exec(held_by ?? '')?.[0] ?? 'none');
  const displaced = join(install.home, 'displaced');
  let points = 0;

  return {
    ...{ ...install, repository, displaced, folderOf },
    capture: () => repository.capture(String(++points), join(install.home, 'points', String(points))),
    apply: async (tag: string) => repository.switchTo((await repository.resolve(tag)).commit),
    restore: (record: CodeRecord, abandoned: string | null = null) =>
      repository.restore(record, { folder: folderOf(record), displaced, abandoned }),
    /** All that a restore must bring back: HEAD, the index, and every file and folder. */
    snapshot: () => ({
      head: install.git('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'),
      index: install.git('ls-files', '--stage'),
      files: contentsOf(install.repo),
    }),
  };
}

function contentsOf(path: string): unknown {
  const entry = lstatSync(path);
  if (entry.isSymbolicLink()) return `-> ${readlinkSync(path)}`;
  if (entry.isFile()) return `${entry.mode.toString(8)} ${readFileSync(path, 'latin1')}`;
  const names = readdirSync(path).filter((name) => name !== '.git');
  return Object.fromEntries(names.map((name) => [name, contentsOf(join(path, name))]));
}
