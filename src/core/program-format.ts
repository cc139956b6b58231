// How a program is described, both in the catalogue and under `programs:` in a policy.
import type { Forbidden, Kind } from './access.ts';

/** What a program does with one word. `analysis/programs/roles.ts` gives each its meaning. */
export const ROLES = [
  'text',
  'read',
  'read-tree',
  'write',
  'write-tree',
  'edit',
  'delete',
  'destroy',
  'maybe-read',
  'maybe',
  'url',
  'host',
  'folder',
  'script',
  'shell',
  'command',
] as const;

export const OUTPUTS = ['number', 'word', 'some-lines', 'download'] as const;

export type Role = (typeof ROLES)[number];

/** What a program, a subcommand or an option says about the command as a whole. */
interface Effects {
  /** On an option, it replaces the program's own. */
  readonly kind?: Kind | readonly Kind[] | undefined;
  /**
   * The roles of the words that are not options, in order: `text read...`. The one with dots takes as many as are
   * left over, and a single role takes them all. Absent, the words are checked only against denials.
   */
  readonly operands?: string | undefined;
  /** Shown beside the kind when the command is stopped. */
  readonly note?: string | undefined;
  readonly forbidden?: Forbidden | undefined;
}

export interface OptionEntry extends Effects {
  /** The role of its value. Absent, it takes none. */
  readonly value?: Role | undefined;
  /** Its value is optional, and so counts only when attached, as in `--color=auto`. */
  readonly attached?: boolean | undefined;
  /** How many words of text come before the value, as the name does in `--arg NAME VALUE`. */
  readonly skip?: number | undefined;
  /** With it, the command changes nothing. */
  readonly dry_run?: boolean | undefined;
}

/** Keys are spellings with spaces between them: `-o --output`. A bare role is an option that takes such a value. */
export type Options = Readonly<Record<string, Role | OptionEntry>>;

export interface ProgramDescription extends Effects {
  /**
   * Harmless options without a value, with spaces between them. `-#` is any number, as in `head -5`. Any option that
   * is listed nowhere makes the command `unknown`, unless `*` stands here to say that no other one writes or runs.
   */
  readonly flags?: string | undefined;
  /** Subcommands inherit these, and the flags. */
  readonly options?: Options | undefined;
  /** Options that are valid only before the subcommand. */
  readonly globals?: Options | undefined;
  /** The operand that it takes when none is given, such as `.` for `ls`. */
  readonly fallback?: string | undefined;
  /** Keys are names with spaces between them, in which `*` is a wildcard. A bare kind is an entry of that kind. */
  readonly subcommands?: Readonly<Record<string, Kind | this>> | undefined;
  /** Other names of subcommands, so that a denial of `npm install` also stops `npm i`. */
  readonly aliases?: Readonly<Record<string, string>> | undefined;
  /** False where `-abc` is one option and not three. Inherited. */
  readonly clusters?: boolean | undefined;
  /** Options end at the first operand. Implied by a `command` or `script` operand. */
  readonly options_first?: boolean | undefined;
  /** Options end after one of these, as they do after `python -m NAME`. */
  readonly last_options?: string | undefined;
  /** It runs its arguments, so a suggested grant must not end in `*`. Implied by the roles that run something. */
  readonly exact?: boolean | undefined;
  /** What is known of its output: a number, one plain word, some of the lines of its input, or a download. */
  readonly prints?: (typeof OUTPUTS)[number] | undefined;
}

export type ProgramTable = ReadonlyMap<string, ProgramDescription>;

export function splitNames(names: string): string[] {
  return names.trim().split(/\s+/);
}

/** Spreads out keys that hold several names. */
export function byName<Entry>(...groups: readonly Readonly<Record<string, Entry>>[]): ReadonlyMap<string, Entry> {
  const table = new Map<string, Entry>();
  for (const group of groups) {
    for (const [names, entry] of Object.entries(group)) for (const name of splitNames(names)) table.set(name, entry);
  }
  return table;
}
