import { execFile } from 'node:child_process';
import { join } from 'node:path';
import * as v from 'valibot';
import { clip, printable } from '../../../core/text.ts';
import { lastLine } from '../../setup/program-output.ts';

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const Sentences = v.array(v.pipe(v.string(), v.transform(showable)));
const Answer = v.pipe(v.string(), v.parseJson(), v.object({ faults: Sentences, warnings: Sentences }));
type Answer = v.InferOutput<typeof Answer>;

export interface Task {
  readonly name: 'imports' | 'migrate';
  readonly python: string;
  readonly hermesHome: string;
  readonly timeoutMs: number;
}

/** Runs a task of in_hermes.py in a fresh process. No answer is a fault. */
export function inHermes({ name, python, hermesHome, timeoutMs }: Task): Promise<Answer> {
  // None of the caller's keys: Hermes could log in with them, or a migration could write them down.
  const { PATH, HOME, LANG, LC_ALL, TMPDIR, LD_LIBRARY_PATH } = process.env;
  const inherited = { PATH, HOME, LANG, LC_ALL, TMPDIR, LD_LIBRARY_PATH };
  const env = { ...inherited, HERMES_HOME: hermesHome, HERMES_DISABLE_LAZY_INSTALLS: '1' };
  const args = ['-I', join(__dirname, 'in_hermes.py'), name, String(process.pid)];
  const limits = { timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve) => {
    execFile(python, args, { cwd: hermesHome, env, ...limits }, (error, stdout, stderr) => {
      const answer = v.safeParse(Answer, lastLine(stdout));
      if (answer.success && !error) return resolve(answer.output);
      const ending = error?.signal ?? error?.code ?? 0;
      const fault = error?.killed
        ? `Hermes gave no answer within ${timeoutMs / 1000} s`
        : `${python} ended (${ending}) without an answer. ${lastLine(stderr)}`;
      resolve({ faults: [showable(fault.trim())], warnings: [] });
    }).stdin?.end();
  });
}

function showable(text: string): string {
  return printable(clip(text, 400));
}
