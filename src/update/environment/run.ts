import { execFile } from 'node:child_process';
import { printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';

const TIME_LIMIT_MINUTES = 30;
const SHOWN_LINES = 15;
/** Each would aim an installer at something other than the environment that it is given. */
const REDIRECTIONS = /^(PYTHON(PATH|HOME)|VIRTUAL_ENV|UV_(PROJECT|PYTHON|SYSTEM_PYTHON)|PIP_(TARGET|PREFIX|USER))$/;

interface Step {
  /** Completes "Could not …". */
  readonly purpose: string;
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** Gives what the program printed. A failure carries the end of its complaint. */
export function run(program: string, args: readonly string[], { purpose, cwd, env }: Step): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTIONS.test(name));
  const options = {
    cwd,
    env: { ...Object.fromEntries(inherited), NO_COLOR: '1', ...env },
    timeout: TIME_LIMIT_MINUTES * 60_000,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 26,
  } as const;
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = `${stdout}\n${stderr}`.trim() || error.message;
      const cause = error.killed ? `it took over ${TIME_LIMIT_MINUTES} minutes` : said;
      const lines = cause.split(/\r?\n/).slice(-SHOWN_LINES).map(printable);
      reject(new UpdateError(`Could not ${purpose}:\n  ${lines.join('\n  ')}`));
    }).stdin?.end();
  });
}
