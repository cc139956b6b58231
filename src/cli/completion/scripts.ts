import type { Command } from 'commander';
import { bash } from './bash.ts';
import { fish } from './fish.ts';
import { placesOf } from './tree.ts';
import { zsh } from './zsh.ts';

const WRITERS = { bash, zsh, fish };

export type Shell = keyof typeof WRITERS;

/** The script holds all that it offers, so pressing Tab starts no Node. */
export function completionScript(program: Command, shell: Shell): string {
  return WRITERS[shell](placesOf(program));
}
