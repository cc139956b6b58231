import type { Action, CommandAccess, FileAction, Forbidden, Kind, Narrower, Tree } from '../../core/access.ts';
import { isStream, isWithin, type ResolvedPath } from '../../core/paths.ts';
import { type Arg, guessOf } from '../arg.ts';
import type { Context, Nested } from '../context.ts';
import { touchFile } from '../file-operand.ts';
import type { Plan } from '../planned-view.ts';
import { writeFile } from '../stamped-name.ts';
import { OPAQUE, type Stream } from '../stream.ts';
import type { Survey } from '../survey.ts';
import type { Parsed } from './parse-arguments.ts';

export interface FileOptions {
  /** False when the program touches a link and not its target. */
  readonly follow?: boolean | undefined;
  readonly tree?: Tree | undefined;
  readonly narrow?: Narrower | undefined;
  readonly denialsOnly?: boolean | undefined;
}

/**
 * One run of one program. Roles and handlers say here what it does, and `command-accesses.ts` turns that into accesses.
 * Effects wait in a queue until then, because each refers to the command's own access, whose kind is settled last.
 */
export class Invocation {
  /** The program's name, as written. */
  readonly program: string;
  readonly parsed: Parsed;
  readonly context: Context;
  /** Options such as `git -C` move it. */
  cwd: string | undefined;
  readonly kinds = new Set<Kind>();
  /** Why it is also of kind `unknown`. */
  doubt: string | undefined;
  note: string | undefined;
  forbidden: Forbidden | undefined;
  /** What a `destroy` would lose. Undefined stands for a loss that has no path. */
  readonly losses: (ResolvedPath | undefined)[] = [];
  /** A suggested grant must spell the command out. */
  isExact = false;
  /** Nothing is written, whatever the roles say. */
  isDryRun = false;
  /** Unset for a wrapper, whose output is that of what it starts. */
  output: Stream | undefined = OPAQUE;
  readonly effects: ((via: CommandAccess) => void)[] = [];

  constructor(program: string, parsed: Parsed, context: Context) {
    this.program = program;
    this.parsed = parsed;
    this.context = context;
    this.cwd = context.cwd;
  }

  get survey(): Survey {
    return this.context.survey;
  }

  get operands(): readonly Arg[] {
    return this.parsed.operands;
  }

  /** Whether one of these options was given, in any of the spellings that share its key. */
  has(...names: string[]): boolean {
    return this.parsed.options.some(({ rule }) => names.some((name) => rule.names.includes(name)));
  }

  values(...names: string[]): Arg[] {
    return this.parsed.options.flatMap(({ rule, value }) =>
      value && names.some((name) => rule.names.includes(name)) ? [value] : [],
    );
  }

  /** Where a word leads, if that is known. It is no access. */
  locate(arg: Arg, follow?: boolean): ResolvedPath | undefined {
    return arg.known ? this.survey.locate(arg.text, this.cwd, follow) : undefined;
  }

  /** Replaces the kinds so far. Add to `kinds` to keep them. */
  is(...kinds: Kind[]): void {
    this.kinds.clear();
    for (const kind of kinds) this.kinds.add(kind);
  }

  /** It changes files, so it is no mere `inspect`. Printing to a stream such as `/dev/stderr` does not count. */
  edits(file?: Arg): void {
    const path = file && this.locate(file);
    if (path && isStream(path)) return;
    this.kinds.delete('inspect');
    this.kinds.add('edit');
  }

  /** It does something that Guard does not understand, so it is of kind `unknown` as well. */
  notUnderstood(why: string): void {
    this.doubt ??= why;
  }

  /** Unlike other doubts, this one counts inside a script too. */
  unsearched(why: string): void {
    this.effects.push(() => this.survey.unsearched(why));
  }

  /** What it does depends on a value that cannot be known, so only a `once` grant will do. */
  unknownTarget(action: Action, text: string, why: string): void {
    this.effects.push((via) => this.survey.unknown(action, text, why, via, this.context.denialsOnly));
  }

  file(action: FileAction, arg: Arg, options: FileOptions = {}): void {
    const { cwd } = this;
    const denialsOnly = this.context.denialsOnly || options.denialsOnly;
    this.effects.push((via) => {
      if (action === 'read' || !this.isDryRun)
        touchFile(this.survey, action, arg, { ...options, cwd, via, denialsOnly });
    });
  }

  /** Writes a plain file, whose name may hold a time stamp. */
  writes(arg: Arg): void {
    const { cwd, context } = this;
    const { denialsOnly } = context;
    this.effects.push((via) => this.isDryRun || writeFile(this.survey, arg, { cwd, via, denialsOnly }));
  }

  network(host: string, denialsOnly = this.context.denialsOnly): void {
    this.effects.push(() => this.survey.network(host, denialsOnly));
  }

  /** Makes it a `destroy` of this path or, with none, of something that has no path. It records no write. */
  loses(arg?: Arg): void {
    const path = arg && this.locate(arg, false);
    this.kinds.add('destroy');
    this.losses.push(path);
    const emptied = (arg?.known && arg.allOf) || path?.real;
    const home = this.survey.locate(this.survey.setting.home, undefined)?.real;
    if (emptied !== undefined && home !== undefined && path?.type !== 'link' && isWithin(home, emptied))
      this.forbidden = 'wipe';
  }

  /** Tells later commands of the line what will be at this path. */
  leaves(arg: Arg, plan: Plan): void {
    const path = this.locate(arg, plan.type !== 'link');
    if (path) this.effects.push(() => this.isDryRun || this.survey.planned.plan(path.real, plan));
  }

  /** It starts another program, which is judged as if it stood alone. */
  start(args: readonly Arg[], nested: Nested = {}): void {
    if (args.length > 0) this.#nest(nested, (inner) => this.context.start(args, inner));
  }

  /** It gives this text to a shell. */
  startShell(code: Arg, nested: Nested = {}): void {
    const isKnown = code.known && !code.optional;
    if (!isKnown && !nested.denialsOnly)
      this.runsUnknownCode(code.text, 'the code that it runs cannot be known beforehand');
    this.#nest(isKnown ? nested : { ...nested, denialsOnly: true }, (inner) =>
      this.context.startShell(guessOf(code), inner),
    );
  }

  runsUnknownCode(text: string, why: string): void {
    this.notUnderstood(why);
    this.unknownTarget('execute', text, why);
  }

  #nest(nested: Nested, begin: (nested: Nested) => void): void {
    const inner = { cwd: this.cwd, isBash: /(?:^|\/)bash$/.test(this.program), ...nested };
    if (!nested.denialsOnly) this.isExact = true;
    if (!nested.denialsOnly && !nested.quiet && this.kinds.size === 0) this.output = undefined;
    this.effects.push(() => begin(inner));
  }
}
