import { type Arg, concat, dropLead, known, leadOf } from '../../arg.ts';
import type { Nested } from '../../context.ts';
import type { Invocation } from '../invocation.ts';
import { use, useOperands } from '../roles.ts';

/** Starts the command that follows any `NAME=value` words. */
function startWithSettings(run: Invocation, words: readonly Arg[], nested: Nested): void {
  const count = words.findIndex((word) => !leadOf(word).includes('=') || (!word.known && word.splits));
  const environment = words.slice(0, count < 0 ? words.length : count).map((word): [string, Arg] => {
    const equals = word.text.indexOf('=');
    return [word.text.slice(0, equals), dropLead(word, equals + 1)];
  });
  run.start(words.slice(environment.length), { ...nested, environment });
}

export function env(run: Invocation): void {
  const isBare = run.operands[0]?.text === '-';
  const words = run.operands.slice(Number(isBare));
  const names = run.values('-u');
  const clearsAll = isBare || run.has('-i') || names.some((name) => !name.known);
  const nested: Nested = { forgets: (name) => clearsAll || names.some(({ text }) => text === name) };
  const split = concat(run.values('-S'), ' ');
  if (!run.has('-S')) startWithSettings(run, words, nested);
  else if (split.known && !/["'\\$#]/.test(split.text))
    run.start([known('env'), ...(split.text.match(/\S+/g) ?? []).map(known), ...words], nested);
  else {
    run.runsUnknownCode(split.text, 'Guard does not follow the quoting of env -S');
    run.startShell(concat([known('env'), split, ...words], ' '), { denialsOnly: true });
  }
}

/** The command gets a fresh environment. With no command, a shell reads the input. */
export function privileged(run: Invocation): void {
  const words = run.operands.length > 0 ? run.operands : [known('sh')];
  run.start(words, { forgets: () => true });
}

export function sudo(run: Invocation): void {
  const place = run.has('-i') ? { cwd: undefined } : {};
  const opensShell = run.has('-i', '-s') && run.operands.length === 0;
  if (run.has('-e')) useOperands(run, 'edit');
  else startWithSettings(run, opensShell ? [known('sh')] : run.operands, { ...place, forgets: () => true });
}

/** `su [-] USER [ARGUMENTS OF THE SHELL]`, or `runuser -u USER COMMAND`. */
export function asUser(run: Invocation): void {
  const isLogin = run.operands[0]?.text === '-';
  const nested: Nested = { ...(isLogin || run.has('-l') ? { cwd: undefined } : {}), forgets: () => true };
  const code = run.values('-c');
  for (const each of code) run.startShell(each, nested);
  if (run.has('-u')) run.start(run.operands, nested);
  else if (code.length === 0) run.start([known('sh'), ...run.operands.slice(isLogin ? 2 : 1)], nested);
}

export function flock(run: Invocation): void {
  const [lock, ...command] = run.operands;
  // Alone, the operand is a descriptor.
  if (lock === undefined || command.length === 0) return;
  use(run, run.locate(lock)?.type === 'folder' ? 'read' : 'write', lock);
  const [option, code] = command;
  if (code && /^(?:-c|--command)$/.test(option?.text ?? '')) run.startShell(code);
  else run.start(command);
}

export function watch(run: Invocation): void {
  if (run.has('-x')) run.start(run.operands);
  else if (run.operands.length > 0) run.startShell(concat(run.operands, ' '));
}

/** On BSD and macOS, the command follows the file. */
export function script(run: Invocation): void {
  const [log, ...command] = run.operands;
  if (log || !run.has('-O')) use(run, 'write', log ?? known('typescript'));
  if (command.length > 0 || !run.has('-c')) run.start(command.length > 0 ? command : [known('sh')]);
}

export function tracer(run: Invocation): void {
  for (const output of run.values('-o')) if (/^[|!]/.test(leadOf(output))) run.startShell(dropLead(output, 1));
  if (run.values('-e').some((each) => !each.known || /^(?:inject|fault)=/.test(each.text)))
    run.notUnderstood('it tampers with the system calls of what it starts');
}
