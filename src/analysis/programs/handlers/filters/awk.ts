import { leadOf } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { AWK_SOCKET, readAwkScript } from './awk-script.ts';
import { editInPlace, judgeScript, scriptInOptions } from './script-effects.ts';

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

export function awk(run: Invocation): void {
  const operands = [...run.operands];
  const script = scriptInOptions(run, '-e', '-f') ?? operands.shift();
  if (script) judgeScript(run, script, readAwkScript);

  const libraries = run.values('--include');
  const isInPlace = libraries.some(({ text }) => /^inplace(?:\.awk)?$/.test(text));
  if (isInPlace) run.edits();
  if (libraries.length > Number(isInPlace)) run.notUnderstood('Guard does not follow the libraries that it includes');
  if (isInPlace && run.parsed.rest.some(({ text }) => /INPLACE_SUFFIX|inplace::/.test(text)))
    run.notUnderstood('Guard does not follow its settings for editing in place');

  for (const file of operands) {
    if (ASSIGNMENT.test(leadOf(file)) && (file.known || !file.splits)) continue;
    if (AWK_SOCKET.test(file.text)) run.notUnderstood('it opens a connection');
    if (isInPlace) editInPlace(run, file);
    else use(run, 'read', file);
  }
}
