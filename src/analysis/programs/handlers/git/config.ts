import { type Arg, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { judgeKey } from './settings.ts';

export function config(run: Invocation): void {
  const verb = run.parsed.path[1]?.word;
  const [key, value] = run.operands;
  const removes = verb === 'unset' || verb === 'remove-section' || run.has('--unset');
  const reads = verb === 'get' || verb === 'list' || run.has('--get');
  const sets = !reads && !removes && key !== undefined && (value !== undefined || (!key.known && key.splits));
  if (sets || removes) run.is('edit');
  if (sets) judgeKey(run, key, value);
  for (const file of filesOf(run)) run.file(sets || removes ? 'write' : 'read', file);
  for (const blob of run.values('--blob')) run.start([known('git'), known('show'), blob]);
}

/** The files that are named, in place of the repository's own. */
function filesOf(run: Invocation): Arg[] {
  return [
    ...run.values('--file').filter(({ text }) => text !== '-'),
    ...(run.has('--global') ? [known(`${run.survey.setting.home}/.gitconfig`)] : []),
    ...(run.has('--system') ? [known('/etc/gitconfig')] : []),
  ];
}
