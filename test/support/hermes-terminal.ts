// An interactive `hermes chat` on a pseudo-terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { vi } from 'vitest';
import type { Hermes } from './hermes.ts';
import type { Step } from './hermes-model.ts';

export async function startTerminal(hermes: Hermes) {
  const script = fileURLToPath(new URL('in_terminal.py', import.meta.url));
  const terminal = spawn(join(hermes.venv, 'bin/python'), [script, join(hermes.venv, 'bin/hermes'), 'chat'], {
    cwd: hermes.workspace,
    env: { ...hermes.env, TERM: 'xterm', PROMPT_TOOLKIT_NO_CPR: '1' },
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
        const drawn = stripVTControlCharacters(output.replace(/\[\d*C/g, '[m ')).replace(/[\s│]+/g, ' ');
        if (!text.test(drawn)) throw new Error(`No ${text} in: ${drawn.slice(-3000)}`);
        return drawn;
      },
      { timeout: 60_000 },
    );

  function press(keys: string) {
    output = '';
    terminal.stdin.write(keys);
  }

  async function enter(line: string) {
    press(line);
    await see(/\S/);
    press('\r');
  }

  await see(/❯/);
  return {
    see,
    enter,
    /** Answers each prompt of the turn with the next key; an empty one stays silent. */
    async run(steps: Step[], keys: string[] = []) {
      const script = hermes.model.script(steps);
      const prompts: string[] = [];
      await enter(script.prompt);
      for (const key of keys) {
        prompts.push(await see(/Allow once.*╯/));
        press(key);
      }
      const results = await script.results;
      // A line typed while the input still shows the busy mark would interrupt the turn.
      await see(/Finished script.*(?<!⚕ )❯[^❯]*$/);
      return { results, prompts };
    },
    async close() {
      terminal.stdin.end();
      await exited;
    },
  };
}
