import { CATALOGUE } from '../../analysis/programs/catalogue/index.ts';
import { grammarOf } from '../../analysis/programs/grammar.ts';
import { parseArguments } from '../../analysis/programs/parse-arguments.ts';
import type { Access, Command, FileAccess, Kind } from '../../core/access.ts';
import { baseName } from '../../core/match/command-pattern.ts';
import type { Decision } from '../decision.ts';

/** One simple command of a call, with what analysis found for it. */
export class Step {
  /** The program and its subcommands, such as `git stash drop`. */
  readonly name: string;
  /** The words after the program. */
  readonly args: readonly string[];
  readonly operands: readonly string[];
  readonly accesses: Access[] = [];
  readonly #flags: ReadonlySet<string>;

  constructor({ words: [program = '', ...args] }: Command) {
    const grammar = grammarOf(CATALOGUE.get(baseName(program)) ?? { raw: true });
    const { path, operands, options } = parseArguments(
      args.map((text) => ({ known: true, text })),
      grammar,
    );
    this.name = [baseName(program), ...path.map(({ usual }) => usual)].join(' ');
    this.args = args;
    this.operands = operands.map(({ text }) => text);
    this.#flags = new Set(options.map(({ name }) => name));
  }

  has(...flags: string[]): boolean {
    return flags.some((flag) => this.#flags.has(flag));
  }

  is(kind: Kind): boolean {
    return this.accesses.some((access) => access.type === 'command' && access.kind === kind);
  }

  get writes(): FileAccess[] {
    return this.accesses.filter((access) => access.type === 'file').filter(({ action }) => action === 'write');
  }

  get hasUnknownTarget(): boolean {
    return this.accesses.some(({ type }) => type === 'unknown');
  }

  /** Where it works, after `cd` and options such as `git -C`. */
  get folder(): string | undefined {
    return this.accesses.find((access) => access.type === 'command')?.cwd?.real;
  }
}

/** Commands that the decision withholds are left out, and so are those that a script merely might run. */
export function stepsOf(accesses: readonly Access[], { findings }: Decision): Step[] {
  const keyOf = ({ words }: Command): string => words.join('\0');
  const shown = new Set(
    findings.flatMap(({ access }) => (access.type === 'command' && !access.denialsOnly ? keyOf(access.command) : [])),
  );
  const steps = new Map<Command, Step | undefined>();
  for (const access of accesses) {
    const command = access.type === 'command' ? access.command : 'via' in access ? access.via?.command : undefined;
    if (command === undefined) continue;
    if (!steps.has(command)) steps.set(command, shown.has(keyOf(command)) ? new Step(command) : undefined);
    steps.get(command)?.accesses.push(access);
  }
  return [...steps.values()].filter((step) => step !== undefined);
}
