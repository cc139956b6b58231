import { type Arg, guessOf, known } from '../arg.ts';
import { type Language, languageOf } from '../code/language.ts';
import { type Source, sourceOfFile, textToSearch } from '../source-text.ts';
import type { Invocation } from './invocation.ts';
import { searchCode } from './search-code.ts';

/** The first lines of the built `guard` command hold this, so it is known under any name. */
const GUARD_MARK = /^(?:#!.*\n)?\/\/ The guard command of Hermes Guard\./;

/** It runs a file of code with these arguments. Without a language, the file's first line or its name tells. */
export function runScript(run: Invocation, file: Arg, args: readonly Arg[], language?: Language): void {
  const source = sourceOfFile(file, run.cwd, run.survey, run.context.stdin);
  if (source.type !== 'inline') run.file('read', file);
  // The line itself may build or unpack it.
  if (source.text === undefined && /(?:^|\/)guard\.js$/.test(file.text))
    run.start([known('guard'), ...args], { denialsOnly: true });
  if (source.text !== undefined && GUARD_MARK.test(source.text)) run.start([known('guard'), ...args]);
  else runSource(run, source, language ?? languageOf(file.text, source.text), [file, ...args]);
}

/** It runs the code in one of its words. */
export function runInline(run: Invocation, code: Arg, language: Language): void {
  const why = 'the code that it runs cannot be known beforehand';
  const text = guessOf(code);
  const isWritten = code.known || code.shape !== 'any';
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
  if (source.text === undefined || language === undefined) return;
  const text = textToSearch(source, run);
  if (language === 'shell') run.startShell(known(text), { parameters, denialsOnly: true });
  else searchCode(run, text, language, parameters?.[0] && run.locate(parameters[0])?.real);
}
