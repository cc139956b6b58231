import type { Context } from '../context.ts';
import { MalformedCall } from '../malformed.ts';
import { TERMINAL } from '../stream.ts';
import { isPlainText, type Survey } from '../survey.ts';
import { Budget, TooComplex } from './budget.ts';
import { judgeExports } from './environment.ts';
import { type Frame, Input } from './frame.ts';
import { interpreter } from './interpreter.ts';
import { statesOf } from './outcome.ts';
import { execute, unknowable } from './own-accesses.ts';
import { judgeReopenedFiles } from './redirects.ts';
import { contextOf } from './start.ts';
import { initialState } from './state.ts';

const MAX_LENGTH = 1_000_000;
const STEPS_FOR_THE_LINE = 20_000;
const STEPS_FOR_SCRIPTS = 20_000;

function topFrame(survey: Survey): Frame {
  return {
    survey,
    interpreter,
    budget: new Budget(STEPS_FOR_THE_LINE, new Budget(STEPS_FOR_SCRIPTS)),
    source: '',
    isTop: true,
    depth: 0,
    callers: [],
    denialsOnly: false,
    isPlainSh: false,
    stdin: new Input(TERMINAL),
    sink: undefined,
    redirections: { opened: [], crossesStreams: false },
    jobs: [],
    traps: [],
    exits: [],
    aborts: [],
    breaks: undefined,
    call: undefined,
  };
}

/** Adds the accesses of one command line, run by bash in `cwd`. */
export function analyseLine(line: string, cwd: string | undefined, survey: Survey): void {
  if (line.length > MAX_LENGTH)
    throw new MalformedCall(`a command may have ${MAX_LENGTH} characters at most; write long text with write_file`);
  if (!isPlainText(line)) throw new MalformedCall('the command holds a NUL or half a Unicode character');
  const [frame, state] = [topFrame(survey), initialState(cwd, survey.setting.home)];
  try {
    const outcome = interpreter.runText(line, frame, state);
    for (const end of statesOf(outcome)) judgeExports(frame, end);
    interpreter.finishShell(frame, outcome);
    for (const again of frame.jobs.splice(0)) again();
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    unknowable(frame, state, [line], error instanceof TooComplex ? error.message : 'it is nested too deeply');
  }
  judgeReopenedFiles(frame);
  // Even a line of only comments is a use of the shell.
  if (!survey.hasCommand) execute(frame, state, 'inspect', [':']);
}

/** The surroundings of code that a tool runs without a command line. */
export function toolContext(cwd: string | undefined, survey: Survey): Context {
  return contextOf(topFrame(survey), initialState(cwd, survey.setting.home));
}
