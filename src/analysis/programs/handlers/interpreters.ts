import { type Arg, concat, known } from '../../arg.ts';
import type { Language } from '../../code/language.ts';
import { sourceOfStream } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { runInline, runScript, runSource } from '../scripts.ts';
import { runPackageScript } from './package-scripts.ts';
import { runModule } from './python-modules.ts';

/** Scripts that are a catalogued program, whichever interpreter is put before them. */
const KNOWN_SCRIPT = /(?:^|\/)((?:manage|setup)\.py|artisan|(?<=node_modules\/\.bin\/)[^/]+)$/;

/** The code comes from the options given, or else from the first operand or the input. Returns the code's arguments. */
function runCode(run: Invocation, language: Language, inline: readonly Arg[]): readonly Arg[] {
  const [script, ...rest] = run.operands;
  if (inline.length > 0) {
    runInline(run, concat(inline, '\n'), language);
    return run.operands;
  }
  const program = script?.known ? KNOWN_SCRIPT.exec(script.text)?.[1] : undefined;
  if (program !== undefined && run.context.knows(program)) run.start([known(program), ...rest]);
  if (script !== undefined && script.text !== '-') runScript(run, script, rest, language);
  else if (script === undefined && run.parsed.options.length === 1 && run.has('-v', '-V', '-h')) run.is('inspect');
  else runSource(run, sourceOfStream(run.context.stdin, run.survey), language);
  return rest;
}

function mayRead(run: Invocation, args: readonly Arg[]): void {
  for (const arg of args) use(run, 'maybe-read', arg);
}

export function interpreter(language: Language, inlineOption: string): (run: Invocation) => void {
  return (run) => {
    const [file] = run.values('-f');
    if (file) runScript(run, file, run.operands, language);
    const needsNoCode = file !== undefined || run.has('-S', '-m', '-i');
    mayRead(run, needsNoCode ? run.operands : runCode(run, language, run.values(inlineOption)));
  };
}

export function python(run: Invocation): void {
  const [module] = run.values('-m');
  if (module) runModule(run, module, run.operands);
  else mayRead(run, runCode(run, 'python', run.values('-c')));
}

export function node(run: Invocation): void {
  const [task] = run.values('--run');
  for (const module of run.values('--require')) if (/^[./]/.test(module.text)) runScript(run, module, [], 'javascript');
  if (run.has('-e') && run.values('--require').some(({ text }) => text === 'dotenv/config'))
    use(run, 'maybe-read', known('.env'));
  if (task) runPackageScript(run, task.text, run.operands);
  else if (run.has('--check')) for (const file of run.operands) use(run, 'read', file);
  else if (run.has('--test')) for (const file of run.operands) runScript(run, file, [], 'javascript');
  else if (run.operands[0]?.text === 'watch' && run.program.endsWith('tsx'))
    run.start([known('tsx'), ...run.operands.slice(1)]);
  else mayRead(run, runCode(run, 'javascript', inlineScripts(run)));
}

/** In `node -p -e CODE`, the code is not the word after `-p`. */
function inlineScripts(run: Invocation): Arg[] {
  return run.values('-e').flatMap((code) => (code.text === '-e' ? run.operands.slice(0, 1) : [code]));
}

/** With `-n` or `-p` the arguments are files to read, and with `-i` to change. */
export function perlOrRuby(language: 'perl' | 'ruby'): (run: Invocation) => void {
  return (run) => {
    const role = run.has('-i') ? 'edit' : run.has('-n', '-p', '-a') ? 'read' : 'maybe-read';
    for (const file of runCode(run, language, run.values('-e'))) {
      use(run, role, file);
      for (const suffix of run.values('-i')) use(run, 'write', backupOf(file, suffix));
    }
  };
}

/** Perl puts the file's name in place of a star. */
function backupOf(file: Arg, suffix: Arg): Arg {
  return file.known && suffix.known && suffix.text.includes('*')
    ? known(suffix.text.replaceAll('*', () => file.text))
    : concat([file, suffix]);
}
