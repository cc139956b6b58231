// Guard needs Hermes's middleware. That is looked for, and not the version, which a checkout may not keep true.
import { spawnSync } from 'node:child_process';

const OLDEST = '0.17.0';
const TIMEOUT_MS = 10_000;

/** Imports only the package's top file, which loads nothing else of Hermes. */
const VERSION_IF_TOO_OLD = `
import hermes_cli, importlib.util
if not importlib.util.find_spec("hermes_cli.middleware"): print("too old:", hermes_cli.__version__)`;

/** Undefined also where the question cannot be answered: the proof then says what is wrong. */
export function tooOld(python: string): { problem: string; fix: string } | undefined {
  const { stdout } = spawnSync(python, ['-I', '-B', '-c', VERSION_IF_TOO_OLD], {
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  const version = /^too old: ([\w.+-]+)$/m.exec(stdout ?? '')?.[1];
  if (!version) return undefined;
  return {
    problem: `Hermes ${version} is too old to be guarded: Guard needs ${OLDEST} or later.`,
    fix: 'Update Hermes, then run "guard install".',
  };
}
