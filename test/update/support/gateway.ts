// The stand-in's gateway, and stand-ins for the service managers: no test reaches the machine's own.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import type { Files } from './files.ts';
import { pythonBinary } from './uv.ts';

const source = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** For a release whose `hermes gateway run` works, or fares as stand_in_gateway.py lists. */
export function gatewayFiles(fate = 'lives'): Files {
  return {
    'gateway/run.py': source('stand_in_gateway.py').replace('"lives"', JSON.stringify(fate)),
    'hermes_cli/main.py': `import sys
from gateway.run import run
from hermes_cli import __version__


def main():
    run() if "gateway" in sys.argv else print(__version__)
`,
  };
}

/** For a folder at the front of PATH. */
export function serviceManagers(): Files {
  const script = `#!${pythonBinary()} -IS\n${source('service_manager.py')}`;
  return { systemctl: script, launchctl: script };
}

export const reportIn = (home: string) => JSON.parse(readFileSync(join(home, 'gateway_state.json'), 'utf8'));

/** Starts a gateway as a user would in a terminal, and gives its pid once it has reported. */
export async function startByHand(launcher: string, home: string, env: NodeJS.ProcessEnv, cwd = home) {
  const { pid } = spawn(launcher, ['gateway', 'run'], { cwd, env: { ...env, HERMES_HOME: home }, stdio: 'ignore' });
  await vi.waitFor(
    () => {
      if (reportIn(home).pid !== pid) throw new Error('The gateway has not reported.');
    },
    { timeout: 20_000, interval: 20 },
  );
  return pid;
}
