import { type Arg, dropLead, leadOf, mayBeOption } from '../arg.ts';
import { unbundle } from './bundles.ts';
import type { Grammar, OptionRule, Syntax } from './grammar.ts';

export interface GivenOption {
  readonly rule: OptionRule;
  /** As it was written, or spelt out if it was abbreviated. */
  readonly name: string;
  readonly value: Arg | undefined;
  /** How many operands came before it. */
  readonly position: number;
}

/** A command's words, sorted by the grammar of its program. */
export interface Parsed<Entry extends Syntax = Syntax> {
  /** That of the last subcommand. */
  grammar: Grammar<Entry>;
  /** The subcommands, as written and under their usual names. */
  readonly path: { readonly word: string; readonly usual: string }[];
  /** The words after the last subcommand. */
  rest: readonly Arg[];
  readonly options: GivenOption[];
  readonly operands: Arg[];
  /** How many operands came before `--`. */
  terminator: number | undefined;
  /** Words with an option that the grammar does not list, and whether it vouches for such options. */
  readonly unlisted: { readonly arg: Arg; readonly isHarmless: boolean }[];
  /** Unknown words in a place where they could be an option, or several words. */
  readonly wild: Arg[];
  /** The first operand is a subcommand that the grammar does not list. */
  hasUnlistedSubcommand: boolean;
}

export function parseArguments<Entry extends Syntax>(args: readonly Arg[], grammar: Grammar<Entry>): Parsed<Entry> {
  const parsed: Parsed<Entry> = {
    grammar,
    path: [],
    rest: args,
    options: [],
    operands: [],
    terminator: undefined,
    unlisted: [],
    wild: [],
    hasUnlistedSubcommand: false,
  };
  const pending = (grammar.entry.bundles ? unbundle(args, grammar) : args).toReversed();
  let optionsEnded = false;
  for (let arg = pending.pop(); arg !== undefined; arg = pending.pop()) {
    if (optionsEnded || parsed.grammar.entry.raw) {
      parsed.operands.push(arg);
    } else if (arg.known && arg.text === '--') {
      parsed.terminator = parsed.operands.length;
      optionsEnded = true;
    } else if (isOption(arg, parsed.grammar)) {
      readOption(arg, pending, parsed);
      optionsEnded = parsed.grammar.entry.last_options?.split(' ').includes(parsed.options.at(-1)?.name ?? '') ?? false;
    } else if (!enterSubcommand(arg, pending, parsed)) {
      if (mayBeOption(arg)) parsed.wild.push(arg);
      parsed.operands.push(arg);
      optionsEnded = endsOptions(parsed);
    }
  }
  return parsed;
}

function isOption(arg: Arg, grammar: Grammar): boolean {
  // `cargo +nightly` and `set +e` are options only where the grammar says so.
  return /^-./s.test(leadOf(arg)) || (arg.known && arg.text.startsWith('+') && grammar.option(arg.text) !== undefined);
}

function expectsSubcommand({ grammar, operands }: Parsed): boolean {
  return grammar.entry.subcommands !== undefined && operands.length === 0;
}

function enterSubcommand(arg: Arg, pending: readonly Arg[], parsed: Parsed): boolean {
  if (!expectsSubcommand(parsed)) return false;
  const { grammar } = parsed;
  const next = arg.known && !arg.optional ? grammar.subcommand(arg.text) : undefined;
  if (next === undefined) {
    parsed.hasUnlistedSubcommand =
      !arg.known || (grammar.entry.operands === undefined && grammar.entry.handle === undefined);
    return false;
  }
  parsed.path.push({ word: arg.text, usual: grammar.aliasOf(arg.text) ?? arg.text });
  parsed.grammar = next;
  parsed.rest = pending.toReversed();
  return true;
}

function endsOptions({ grammar: { entry }, hasUnlistedSubcommand }: Parsed): boolean {
  return hasUnlistedSubcommand || (entry.options_first ?? /command|script/.test(entry.operands ?? ''));
}

function readOption(arg: Arg, pending: Arg[], parsed: Parsed): void {
  const { grammar } = parsed;
  const lead = leadOf(arg);
  const equals = lead.indexOf('=');
  const name = equals < 0 ? lead : lead.slice(0, equals);
  const isWhole = arg.known || equals >= 0;
  if (!arg.known && arg.splits) parsed.wild.push(arg);

  const listed = isWhole
    ? (grammar.option(name) ?? (grammar.clusters ? undefined : grammar.option(name.replace(/^--/, '-'))))
    : undefined;
  const isShort = grammar.clusters && !lead.startsWith('--');
  // To getopt, the value of `-o=x` is `=x`.
  if (listed && !(isShort && name.length === 2 && equals >= 0))
    take(listed, name, equals < 0 ? undefined : dropLead(arg, equals + 1), pending, parsed);
  else if (/^-\d+$/.test(arg.known ? arg.text : '') && grammar.option('-#'))
    parsed.options.push({
      rule: { names: ['-#'] },
      name: '-#',
      value: dropLead(arg, 1),
      position: parsed.operands.length,
    });
  else if (isShort) readCluster(arg, pending, parsed);
  else if (!isWhole) parsed.wild.push(arg);
  else {
    // GNU programs accept any unambiguous start of a long option. A harmless one might be another option altogether.
    const [completion, rival] =
      name.startsWith('--') && grammar.clusters ? grammar.completions(name).filter(isMoreThanFlag) : [];
    const canBeTaken = completion && !rival && !completion.dry_run && completion.kind !== 'inspect';
    if (canBeTaken)
      take(
        completion,
        completion.names.find((each) => each.startsWith(name)) ?? name,
        equals < 0 ? undefined : dropLead(arg, equals + 1),
        pending,
        parsed,
      );
    noteUnlisted(arg, parsed, completion === undefined && (equals >= 0 || !expectsSubcommand(parsed)));
  }
}

function isMoreThanFlag(rule: OptionRule): boolean {
  return !rule.isFlag;
}

function readCluster(arg: Arg, pending: Arg[], parsed: Parsed): void {
  const lead = leadOf(arg);
  for (let index = 1; index < lead.length; index++) {
    const name = `-${lead[index]}`;
    const rule = parsed.grammar.option(name) ?? (/\d/.test(name) ? parsed.grammar.option('-#') : undefined);
    const hasMore = index + 1 < lead.length || !arg.known;
    // An unlisted option before a subcommand might take the next word as its value.
    if (rule === undefined) noteUnlisted(arg, parsed, !expectsSubcommand(parsed));
    else take(rule, name, rule.value && hasMore ? dropLead(arg, index + 1) : undefined, pending, parsed);
    if (rule?.value) return;
  }
  if (!arg.known && arg.shape !== 'number') parsed.wild.push(arg);
}

function take(rule: OptionRule, name: string, attached: Arg | undefined, pending: Arg[], parsed: Parsed): void {
  const takesWords = rule.value !== undefined && !rule.attached && attached === undefined;
  const words = takesWords ? pending.splice(-1 - (rule.skip ?? 0)) : [];
  parsed.wild.push(...words.filter((word) => (word.known ? word.optional : word.splits)));
  // `--dry-run=false` is no dry run.
  const isSwitchedOff = rule.dry_run && rule.value === undefined && attached !== undefined;
  if (!isSwitchedOff)
    parsed.options.push({ rule, name, value: attached ?? words[0], position: parsed.operands.length });
}

function noteUnlisted(arg: Arg, parsed: Parsed, couldBeHarmless: boolean): void {
  if (parsed.unlisted.at(-1)?.arg !== arg)
    parsed.unlisted.push({ arg, isHarmless: couldBeHarmless && parsed.grammar.acceptsAnyFlag });
}
