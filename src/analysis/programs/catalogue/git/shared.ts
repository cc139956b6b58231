import type { OptionEntry, ProgramEntry } from '../../entry.ts';

export type Subcommands = NonNullable<ProgramEntry['subcommands']>;

export const OPTIONAL_TEXT: OptionEntry = { value: 'text', attached: true };
export const DRY_RUN: OptionEntry = { dry_run: true };
export const DESTROYS: OptionEntry = { kind: 'destroy' };
export const RUNS_HELPER: OptionEntry = { value: 'shell', kind: 'unknown', note: 'it names a program for git to run' };
export const NAMES_FROM_FILE: OptionEntry = { value: 'read' };
/** No option writes or runs, and no operand is opened. */
export const LOOKS: ProgramEntry = { kind: 'inspect', flags: '*', operands: 'text' };
