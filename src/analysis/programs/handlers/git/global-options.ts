import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { judgeAssignment } from './settings.ts';

/** What the options before git's subcommand do. */
export function globalOptions(run: Invocation): void {
  for (const { rule, name, value } of run.parsed.options) {
    if (value === undefined) continue;
    if (rule.names.includes('--config-env')) judgeAssignment(run, value, name === '--config-env');
    if (name === '--exec-path') run.notUnderstood('--exec-path changes which programs git runs');
    if (name === '--git-dir' || name === '--work-tree') run.file(run.kinds.has('inspect') ? 'read' : 'write', value);
  }
  // A repository in a protected folder holds that folder's files.
  run.file('read', known('.'), { denialsOnly: true });
}
