// A machine of the test's own: its processes, network and mounts end with it. A shell stands in for init.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readlinkSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { GUARD, type Home } from '../support/home.ts';

export function startNamespace(home: Home) {
  const outfile = home.path('~/inside.cjs');
  const entryPoints = [fileURLToPath(new URL('inside.ts', import.meta.url))];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', logLevel: 'error' });
  const env = {
    ...home.env,
    PATH: `${home.env.PATH}:/usr/sbin:/sbin`,
    NODE: process.execPath,
    GUARD,
    OUTER_NETWORK: readlinkSync('/proc/self/ns/net'),
  };
  const init = ['bash', '-c', 'ip link set lo up && "$NODE" "$0"; exit', outfile];
  const child = spawn('unshare', ['-rnpf', '--mount-proc', '--kill-child', ...init], {
    cwd: home.workspace,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  const call = async (name: string, ...args: unknown[]) => {
    child.stdin.write(`${JSON.stringify([name, ...args])}\n`);
    const { result, error } = JSON.parse((await answers.next()).value);
    if (error !== undefined) throw new Error(error);
    return result;
  };
  const sh = (script: string): Promise<string> => call('sh', script);
  const until = (test: string) => sh(`for _ in {1..2000}; do if ${test}; then exit; fi; sleep 0.01; done; exit 1`);
  return {
    ...{ call, sh, until },
    plan: (request: object) => call('planAction', request),
    act: async (request: object) => call('carryOut', await call('planAction', request)),
    /** Returns the pid, once the last program of the command runs under this name. */
    start: async (command: string, name = 'sleep') => {
      const pid = Number(await sh(`(${command}) </dev/null &>/dev/null & echo $!`));
      await until(`[ "$(</proc/${pid}/comm)" = '${name}' ]`);
      return pid;
    },
    guard: (line: string) => sh(`"$NODE" "$GUARD" ${line.replace(/^guard /, '')}`),
    stop: () => {
      child.stdin.end();
      return once(child, 'exit');
    },
  };
}
