// Commands that are handed to something that runs them later.
import { type Arg, concat, known } from '../../arg.ts';
import { sourceOfFile } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { inputText } from './elsewhere.ts';

const SCHEDULE = /^[ \t]*(?:@\w+|[\d*]\S*(?:[ \t]+\S+){4})[ \t]/;
const TMUX_LOOKS = /^(?:ls|list-\w+|ls[wpck]|has(?:-session)?|capture-pane|capturep|show-options|wait(?:-for)?|-V)$/;
const TMUX_TYPES = /^send(?:-keys)?$/;

export function crontab(run: Invocation): void {
  const [file] = run.operands;
  if (file === undefined && run.has('-l', '-e', '-r')) return;
  run.is('system');
  if (file) use(run, 'read', file);
  for (const line of textOf(run, file).split('\n')) {
    if (SCHEDULE.test(line))
      run.startShell(known(line.replace(SCHEDULE, '')), { cwd: run.survey.setting.home, denialsOnly: true });
  }
}

export function at(run: Invocation): void {
  run.startShell(known(textOf(run, run.values('-f').at(-1))), { denialsOnly: true });
}

function textOf(run: Invocation, file: Arg | undefined): string {
  if (file === undefined || file.text === '-') return inputText(run);
  return sourceOfFile(file, run.cwd, run.survey, run.context.stdin).text ?? '';
}

/** One line can chain commands with `;`, and `#(…)` in a format runs a shell. */
export function tmux(run: Invocation): void {
  const words = /^-[LS]$/.test(run.operands[0]?.text ?? '') ? run.operands.slice(2) : run.operands;
  const [command, ...args] = words;
  const isPlain = words.every((word) => word.known && !/;$|#\(/.test(word.text));
  run.is(isPlain && TMUX_LOOKS.test(command?.text ?? '') ? 'inspect' : 'system');
  if (run.kinds.has('inspect')) return;

  const start = args.findIndex(
    ({ text }, index) => !text.startsWith('-') && !/^-\w*[stncxyeF]$/.test(args[index - 1]?.text ?? ''),
  );
  const operands = start < 0 ? [] : args.slice(start);
  const folder = args.find((_, index) => args[index - 1]?.text === '-c');
  const nested = { cwd: (folder && run.locate(folder)?.real) ?? run.cwd, denialsOnly: true };
  if (TMUX_TYPES.test(command?.text ?? '')) run.startShell(concat(operands.map(keystroke)), nested);
  else run.start(operands, nested);
  for (const word of operands) {
    run.startShell(word, nested);
    use(run, 'maybe', word);
  }
}

function keystroke(key: Arg): Arg {
  return /^(?:Enter|C-[mj])$/.test(key.text) ? known('\n') : key.text === 'Space' ? known(' ') : key;
}

export function screen(run: Invocation): void {
  if (run.kinds.has('inspect')) return;
  if (!run.has('-X')) run.start(run.operands);
  for (const word of run.has('-X') ? run.operands.slice(1) : [])
    run.startShell(known(word.text.replace(/\\[nr]|\^M/g, '\n')), { denialsOnly: true });
}
