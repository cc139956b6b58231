// A project's settings for other hosts can lie anywhere, so they are searched for as `.env` files are.
import { basename, dirname, join } from 'node:path';
import type { CommandAccess } from '../../core/access.ts';
import { HOSTS } from '../../core/guarded-hosts.ts';
import type { Glob } from '../../core/match/glob.ts';
import { PROJECT_SETTINGS } from '../../policy/builtins.ts';
import { runsCode } from './approval.ts';
import type { Assessor } from './assessor.ts';
import type { Layout } from './layout.ts';
import { programOf } from './let-through.ts';

const SWITCHES_FILES = /^(?:checkout|switch|pull|merge|rebase|cherry-pick|revert|stash|reset|bisect)$/;

/** None while git changes commits: projects track these files, and git would stop halfway at a read-only one. */
export function projectSettingsGlobs({ policy }: Assessor, commands: readonly CommandAccess[]): readonly Glob[] {
  const switches = (each: CommandAccess): boolean =>
    programOf(each) === 'git' && SWITCHES_FILES.test(each.command.words[1] ?? '');
  if (commands.some(switches) && !commands.some(runsCode)) return [];
  return policy.builtins.find(({ id }) => id === PROJECT_SETTINGS)?.scope.globs ?? [];
}

/** Keeps new settings out of the hosts' folders that exist, here and above. A missing one gets no placeholder. */
export function sealProjectSettings(layout: Layout, globs: readonly Glob[], cwd: string): void {
  const names = HOSTS.map((host) => `.${host}`).filter((name) => globs.some(({ shape }) => shape.rest.includes(name)));
  for (let project = cwd; basename(project) !== ''; project = dirname(project)) {
    for (const folder of names.map((name) => join(project, name))) {
      if (layout.around(folder).reach === 'writable') layout.seal(folder, PROJECT_SETTINGS);
    }
  }
}
