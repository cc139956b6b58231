import { type Arg, concat, known } from '../../../arg.ts';
import { OPAQUE } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';

export function split(run: Invocation): void {
  const [file, prefix = known('x')] = run.operands;
  if (file) use(run, 'read', file);
  for (const command of run.values('--filter')) run.startShell(command, { stdin: OPAQUE, quiet: true });
  writePieces(run, prefix, run.has('-d') ? '00' : 'aa', run.values('--additional-suffix').at(-1));
}

export function csplit(run: Invocation): void {
  writePieces(run, run.values('--prefix').at(-1) ?? known('xx'), '00');
}

/** How many pieces there will be is not known, so the first stands for the new ones. The others may replace files. */
function writePieces(run: Invocation, prefix: Arg, first: string, suffix: Arg = known('')): void {
  run.file('write', concat([prefix, known(first), suffix]));
  const cut = prefix.text.lastIndexOf('/') + 1;
  const [folder, start] = [prefix.text.slice(0, cut), prefix.text.slice(cut)];
  const real = prefix.known && !run.survey.setting.remote ? run.locate(known(folder || '.'))?.real : undefined;
  const length = start.length + Number(run.values('-a', '--digits').at(-1)?.text ?? first.length) + suffix.text.length;
  for (const name of real === undefined ? [] : run.survey.planned.names(real)) {
    const isPiece = name.startsWith(start) && name.endsWith(suffix.text) && name.length === length;
    if (isPiece) run.file('write', known(folder + name));
  }
}
