import type { Argument, Command, Option } from 'commander';
import { ACTIONS, KINDS, VERDICTS } from '../../core/access.ts';

/** What can be offered for a value. Free text has an empty list. */
export type Values = 'files' | 'folders' | readonly string[];

export interface Flag {
  /** The short one first, if there is one. */
  readonly names: readonly string[];
  readonly description: string;
  /** Undefined when it takes no value. */
  readonly values: Values | undefined;
}

/** A point on the command line that subcommands lead to. */
export interface Place {
  /** Such as `guard policy show`. */
  readonly path: string;
  readonly subcommands: readonly { readonly name: string; readonly description: string }[];
  readonly flags: readonly Flag[];
  readonly operands: Values;
}

/** By the name that the help gives a value, or else by that of its flag. */
const VALUES: Readonly<Record<string, Values>> = {
  file: 'files',
  path: 'files',
  dir: 'folders',
  action: ACTIONS,
  kind: KINDS,
  verdict: VERDICTS,
  lifetime: ['once', 'session', 'persistent'],
};

/** What the help shows of this command and all below it. */
export function placesOf(command: Command, path = command.name()): Place[] {
  const help = command.createHelp();
  const visible = help.visibleCommands(command);
  const [operand] = command.registeredArguments;
  const place = {
    path,
    subcommands: visible.map((each) => ({ name: each.name(), description: oneLine(help.subcommandDescription(each)) })),
    flags: help.visibleOptions(command).map(flagOf),
    operands: operand ? valuesOf(operand, operand.name()) : [],
  };
  return [place, ...visible.flatMap((each) => placesOf(each, `${path} ${each.name()}`))];
}

function flagOf(option: Option): Flag {
  const placeholder = /[<[](\w+)/.exec(option.flags)?.[1];
  return {
    names: [option.short, option.long].filter((name) => name !== undefined),
    description: oneLine(option.description),
    values: placeholder === undefined ? undefined : valuesOf(option, placeholder),
  };
}

function valuesOf(taker: Argument | Option, placeholder: string): Values {
  return taker.argChoices ?? VALUES[placeholder] ?? VALUES[taker.name()] ?? [];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
