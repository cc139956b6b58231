import { sourceOfStream } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { runScript, runSource } from '../scripts.ts';

const HARMLESS_OPTION = /^(?:errexit|nounset|pipefail|xtrace|verbose)$/;

/** `sh` and its kin: code from `-c`, from a file, or from the input. */
export function shell(run: Invocation): void {
  const [first, ...rest] = run.operands[0]?.text === '-' ? run.operands.slice(1) : run.operands;
  const odd = run.values('-o').find(({ text }) => !HARMLESS_OPTION.test(text));
  if (odd) run.notUnderstood(`Guard does not follow the shell option ${odd.text}`);
  // Its words can mean more than they do in bash: `*(e:…:)` runs code.
  if (/(?:zsh|ksh)$/.test(run.program)) run.kinds.add('run');

  if (run.has('-n') && !run.has('-i')) {
    if (first && !run.has('-c')) use(run, 'read', first);
  } else if (run.has('-c')) {
    if (first) run.startShell(first, { parameters: rest.length > 0 ? rest : undefined });
  } else if (first && !run.has('-s')) {
    runScript(run, first, rest, 'shell');
    for (const arg of rest) use(run, 'maybe-read', arg);
  } else {
    runSource(run, sourceOfStream(run.context.stdin, run.survey), 'shell', [
      { known: true, text: run.program },
      ...run.operands,
    ]);
  }
}
