import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { editInPlace, judgeScript, scriptInOptions } from './script-effects.ts';
import { readSedScript } from './sed-script.ts';

/** On macOS the suffix is a word of its own: `-i ''` or `-i .bak`. */
const SEPARATE_SUFFIX = /^(?:\.\w+)?$/;

export function sed(run: Invocation): void {
  const operands = [...run.operands];
  const isInPlace = run.has('--in-place');
  let suffix = run.values('--in-place').at(-1);
  const inOptions = scriptInOptions(run, '-e', '-f');
  if (isInPlace && !suffix && operands[0]?.known && SEPARATE_SUFFIX.test(operands[0].text)) {
    // To GNU sed, that word and the next may be files.
    const files = operands.slice(0, 2).filter((arg) => (run.locate(arg)?.type ?? 'missing') !== 'missing');
    for (const file of files) editInPlace(run, file);
    if (!inOptions || operands[0].text === '') suffix = operands.shift();
  }

  const script = inOptions ?? operands.shift();
  if (script) judgeScript(run, script, readSedScript);
  for (const file of operands) {
    if (isInPlace) editInPlace(run, file, suffix?.text ? backupOf(file, suffix) : undefined);
    else use(run, 'read', file);
  }
}

/** A `*` in the suffix stands for the file's name. */
function backupOf(file: Arg, suffix: Arg): Arg {
  if (!file.known || !suffix.known || !suffix.text.includes('*')) return concat([file, suffix]);
  return known(suffix.text.replaceAll('*', () => file.text));
}
