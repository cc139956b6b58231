import { type Arg, dropLead, guessOf, known } from '../../../arg.ts';
import { guessAt } from '../../guess.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';

const SHELL_ESCAPE = /(?:^|[\s:%\d])!(.+)/;
const NAMES_A_FILE = /(?:^|\|)[\s:\d,$%]*(?:r|read|[wW]q?|write|[eE]|edit|sav|saveas|so|source)!?\s+(?:>>\s*)?(\S+)/g;
/** Go to a line or to the end, follow the file, or search. */
const HARMLESS_PAGER_COMMAND = /^\+\+?(?:\d*[gGF]?|[/?][ -~]*)$/;

function isCommand(arg: Arg): boolean {
  return arg.text.startsWith('+');
}

/** An editor does whatever it is told, so the commands that the call gives it can only add denials. */
export function editor(run: Invocation): void {
  for (const file of run.operands) if (!isCommand(file)) use(run, run.has('-R') ? 'read' : 'edit', file);
  const given = [
    ...run.values('-c'),
    ...run.operands.filter((arg) => arg.known && isCommand(arg)).map((arg) => dropLead(arg, 1)),
  ];
  for (const line of [...given.map(guessOf), ...(textOf(run, known('-'))?.split('\n') ?? [])]) {
    const command = SHELL_ESCAPE.exec(line)?.[1];
    if (command) run.startShell(known(command), { denialsOnly: true });
    for (const [, name = ''] of line.matchAll(NAMES_A_FILE)) guessAt(run, known(name), ['read', 'write']);
  }
}

export function pager(run: Invocation): void {
  for (const arg of run.operands) {
    if (!isCommand(arg)) use(run, 'read', arg);
    else if (!arg.known || !HARMLESS_PAGER_COMMAND.test(arg.text))
      run.notUnderstood(`${arg.text} can make it do anything`);
  }
}
