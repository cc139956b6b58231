// What a sed or awk script does besides filtering, and how that becomes accesses.
import { type Arg, concat, guessOf, known, unknown } from '../../../arg.ts';
import { OPAQUE } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { textOf } from '../file-text.ts';

export interface ScriptEffect {
  readonly action: 'read' | 'write' | 'shell';
  readonly target: Arg;
}

/** Undefined for a script that it cannot follow. */
type ScriptReader = (text: string) => ScriptEffect[] | undefined;

/** The script that the options give, in their order. Undefined when the first operand is the script. */
export function scriptInOptions(run: Invocation, inline: string, fromFile: string): Arg | undefined {
  const pieces = run.parsed.options.flatMap(({ rule: { names }, value }) => {
    if (value === undefined || !names.includes(fromFile)) return value && names.includes(inline) ? [value] : [];
    const text = textOf(run, value);
    return [text === undefined ? unknown(value.text) : known(text)];
  });
  return pieces.length > 0 ? concat(pieces, '\n') : undefined;
}

export function judgeScript(run: Invocation, script: Arg, read: ScriptReader): void {
  const effects = read(guessOf(script));
  // A number or a plain word cannot add a command, but it can be part of a file's name.
  const isSettled = script.known ? !script.optional : script.shape !== 'any' && effects?.length === 0;
  if (!isSettled) run.runsUnknownCode(script.text, 'its script cannot be known beforehand, and could run commands');
  else if (effects === undefined) run.notUnderstood('Guard cannot follow its script');

  for (const { action, target } of effects ?? []) {
    if (action === 'shell') run.startShell(target, { stdin: OPAQUE, quiet: true });
    else run.file(action, target);
    if (action === 'write') run.edits(target);
  }
}

/** The file is replaced, and the old one may be kept under another name. */
export function editInPlace(run: Invocation, file: Arg, backup?: Arg): void {
  run.file('read', file);
  run.file('write', file);
  for (const each of backup ? [file, backup] : [file]) run.file('write', each, { follow: false });
}
