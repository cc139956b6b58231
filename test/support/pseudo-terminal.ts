// An interactive program on a pseudo-terminal.
import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { vi } from 'vitest';

export function onPseudoTerminal(python: string, command: string[], { cwd, env }: SpawnOptions) {
  const script = fileURLToPath(new URL('in_terminal.py', import.meta.url));
  const terminal = spawn(python, [script, ...command], {
    cwd,
    env: { ...env, TERM: 'xterm' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(terminal, 'exit');
  let output = '';
  terminal.stdout.setEncoding('utf8').on('data', (chunk) => {
    output += chunk;
  });

  /** Waits for text that was drawn since the last key, and returns all of that with the boxes' edges removed. */
  const see = (text: RegExp) =>
    vi.waitFor(
      () => {
        const drawn = stripVTControlCharacters(output.replace(/\[\d*[CG]/g, '[m ')).replace(/[\s│]+/g, ' ');
        if (!text.test(drawn)) throw new Error(`No ${text} in: ${drawn.slice(-3000)}`);
        return drawn;
      },
      { timeout: 60_000 },
    );

  function press(keys: string) {
    output = '';
    terminal.stdin.write(keys);
  }

  return {
    see,
    press,
    async enter(line: string) {
      press(line);
      await see(/\S/);
      press('\r');
    },
    async close() {
      terminal.stdin.end();
      await exited;
    },
  };
}
