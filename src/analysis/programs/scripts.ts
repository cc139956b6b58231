import { type Arg, guessOf, known } from '../arg.ts';
import { type Language, languageOf } from '../code/language.ts';
import { type Source, sourceOfFile } from '../source-text.ts';
import type { Invocation } from './invocation.ts';

/** The first lines of the built `guard` command hold this, so it is known under any name. */
const GUARD_MARK = /^(?:#!.*\n)?\/\/ The guard command of Hermes Guard\./;

/** It runs a file of code with these arguments. Without a language, the file's first line or its name tells. */
export function runScript(run: Invocation, file: Arg, args: readonly Arg[], language?: Language): void {
  const source = sourceOfFile(file, run.cwd, run.survey, run.context.stdin);
  if (source.type !== 'inline') run.file('read', file);
  if (source.text !== undefined && GUARD_MARK.test(source.text)) run.start([known('guard'), ...args]);
  else runSource(run, source, language ?? languageOf(file.text, source.text), [file, ...args]);
}

/** It runs the code in one of its words. */
export function runInline(run: Invocation, code: Arg, language: Language): void {
  const why = 'the code that it runs cannot be known beforehand';
  const text = guessOf(code);
  // A value put into code is still the agent's code. A value that is all of the code could be anything.
  const isWritten = code.known || code.prefix.trim() !== '';
  runSource(run, isWritten ? { type: 'inline', text } : { type: 'foreign', why, text }, language);
}

/** Shell code written in the call is judged in full. Any other code is `run`, and is searched for denials. */
export function runSource(
  run: Invocation,
  source: Source,
  language: Language | undefined,
  parameters?: readonly Arg[],
): void {
  run.isExact = true;
  if (source.type === 'inline' && language === 'shell') {
    run.startShell(known(source.text), { parameters });
    return;
  }
  if (source.type === 'foreign') run.runsUnknownCode(run.program, source.why);
  else run.kinds.add('run');
  if (source.text !== undefined && language === 'shell')
    run.startShell(known(source.text), { parameters, denialsOnly: true });
}
