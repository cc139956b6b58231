// An interactive `hermes chat` on a pseudo-terminal.
import { join } from 'node:path';
import type { Hermes } from './hermes.ts';
import type { Step } from './hermes-model.ts';
import { onPseudoTerminal } from './pseudo-terminal.ts';

export async function startTerminal(hermes: Hermes) {
  const [python, program] = ['bin/python', 'bin/hermes'].map((name) => join(hermes.venv, name));
  const options = { cwd: hermes.workspace, env: { ...hermes.env, PROMPT_TOOLKIT_NO_CPR: '1' } };
  const { see, press, enter, close } = onPseudoTerminal(python, [program, 'chat'], options);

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
    close,
  };
}
