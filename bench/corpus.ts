import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Place, ROOT } from './place.ts';

/** One command a line or, in a `.jsonl` file, objects with `command` and the `cwd` that stands for the workspace. */
export function readCorpus(given: string | undefined, { workspace }: Place): string[] {
  const file = given ? resolve(process.env.INIT_CWD ?? '.', given) : `${ROOT}/bench/commands.txt`;
  const lines = new TextDecoder()
    .decode(readFileSync(file))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '');
  if (lines.length === 0) throw new Error(`${file} holds no commands`);
  if (!file.endsWith('.jsonl')) return lines;
  return lines.map((line) => {
    const { command, cwd = '/' } = JSON.parse(line) as { command: string; cwd?: string };
    return cwd === '/' ? command : command.replaceAll(cwd, workspace);
  });
}
