// Accesses say what a command line runs, but not in which order or on what condition. Two checks need that too.
import { type Command, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import { analyse } from '../../analysis/analyse.ts';
import { MalformedCall } from '../../analysis/malformed.ts';
import type { Access, CommandAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { elapsedMs } from '../../core/clock.ts';
import { baseName } from '../../core/match/command-pattern.ts';
import type { Rulebook } from '../rulebook.ts';

/** The accesses of a piece of shell code, run on its own. */
export type Analyser = (code: string) => readonly Access[];

/** Each part gets a fresh budget of steps, so a long line needs a limit of its own. */
const TIME_LIMIT_MS = 3000;
const SHELL = /^(?:ba|da|k|z)?sh$/;

export function analyserFor(call: Call, rulebook: Rulebook): Analyser {
  const deadline = elapsedMs() + TIME_LIMIT_MS;
  return (command) => {
    if (elapsedMs() > deadline) throw new MalformedCall('it takes too long to check part by part; split it up');
    return analyse({ ...call, args: { ...call.args, command } }, rulebook.locations, rulebook.parts);
  };
}

/** Shell code, whose parts can be analysed one by one. */
export class ShellParts {
  readonly script: ParsedScript;
  readonly text: string;
  readonly #analyse: Analyser;

  constructor(text: string, analyser: Analyser) {
    this.script = parse(text);
    this.text = text;
    this.#analyse = analyser;
  }

  textOf({ pos, end }: SyntaxNode): string {
    return this.text.slice(pos, end);
  }

  accessesOf(node: SyntaxNode): readonly Access[] {
    return this.#analyse(this.textOf(node));
  }

  /** The code that `bash -c CODE` runs, also behind a wrapper. */
  inner(command: Command): ShellParts | undefined {
    const words = wordsOf(command);
    const shell = words.findIndex((word) => SHELL.test(baseName(word)));
    const option = words.findIndex((word, index) => index > shell && /^-[a-z]*c[a-z]*$/.test(word));
    const code = shell < 0 || option < 0 ? undefined : words[option + 1];
    return code === undefined ? undefined : new ShellParts(code, this.#analyse);
  }
}

export function wordsOf({ name, args }: Command): string[] {
  return [...(name ? [name] : []), ...args].map((word) => (word.type === 'Word' ? word.value : word.text));
}

/** The commands that are written in the call, as opposed to those that a script of the project's might run. */
export function commandsIn(accesses: readonly Access[]): CommandAccess[] {
  return accesses.filter((access): access is CommandAccess => access.type === 'command' && !access.denialsOnly);
}

/** A command on one line, its program without a folder. */
export function plainText({ command: { words } }: CommandAccess): string {
  return [baseName(words[0] ?? ''), ...words.slice(1)].join(' ');
}
