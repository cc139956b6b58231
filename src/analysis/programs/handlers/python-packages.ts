import { known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { startProjectTool } from './packages.ts';

/** `uv run` and its kin start a program of the project's environment, or give a script to its Python. */
export function runInEnvironment(run: Invocation): void {
  const [first] = run.operands;
  if (first && /^https?:/.test(first.text)) {
    use(run, 'url', first);
    run.runsUnknownCode(first.text, 'it runs a script that it downloads');
  } else if (run.has('--module')) run.start([known('python'), known('-m'), ...run.operands]);
  else if (first && (run.has('--script') || /\.pyw?$|^-$/.test(first.text)))
    run.start([known('python'), ...run.operands]);
  else startProjectTool(run, run.operands, '.venv/bin');
}

/** `coverage run` takes what Python takes. */
export function runUnderPython(run: Invocation): void {
  run.start([known('python'), ...run.values('-m').flatMap((module) => [known('-m'), module]), ...run.operands]);
}
