import type { CanonicalPath, ResolvedPath } from './paths.ts';

/** From the loosest to the strictest. */
export const VERDICTS = ['allow', 'confirm', 'deny'] as const;
export const ACTIONS = ['read', 'write', 'patch', 'execute', 'network', 'tool'] as const;
export const KINDS = ['inspect', 'edit', 'run', 'install', 'publish', 'destroy', 'system', 'unknown'] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Action = (typeof ACTIONS)[number];
export type FileAction = Extract<Action, 'read' | 'write' | 'patch'>;
export type Kind = (typeof KINDS)[number];

/** What only analysis can recognise among the things that no policy may allow. */
export const FORBIDDEN = ['guard-command', 'unguarded-hermes', 'unguarded-host', 'wipe'] as const;
export type Forbidden = (typeof FORBIDDEN)[number];

/** One thing that a call would do. The policy judges each alone. */
export type Access = FileAccess | CommandAccess | NetworkAccess | ToolAccess | UnknownAccess;

interface Evidence {
  /** A guess, or something a script might do: it can deny the call, but needs no allowance. */
  readonly denialsOnly?: boolean | undefined;
}

export interface FileAccess extends Evidence {
  readonly type: 'file';
  readonly action: FileAction;
  readonly path: ResolvedPath;
  /** Set when the access reaches what lies below the path. */
  readonly tree?: Tree | undefined;
  /** The command that makes the access. */
  readonly via?: CommandAccess | undefined;
  /** No access of the call's: analysis has read this file, and the accesses after this one may quote it. */
  readonly isQuoted?: boolean | undefined;
  /** Set for a search that can be told to leave files out. */
  readonly narrow?: Narrower | undefined;
}

/** What to insert into the call's command line so that a search passes over these files and folders. */
export type Narrower = (offenders: readonly ResolvedPath[]) => readonly Insertion[];

export interface Insertion {
  readonly at: number;
  readonly text: string;
}

export interface CommandAccess extends Evidence {
  readonly type: 'command';
  readonly action: 'execute';
  readonly kind: Kind;
  readonly command: Command;
  /** The working folder or, for `destroy`, what would be lost. */
  readonly path: ResolvedPath | undefined;
  /** The working folder, whatever the kind. No rule looks at it. */
  readonly cwd?: ResolvedPath | undefined;
  /** Why the kind is what it is, where that is not obvious. */
  readonly note?: string | undefined;
  readonly forbidden?: Forbidden | undefined;
}

export interface NetworkAccess extends Evidence {
  readonly type: 'network';
  readonly action: 'network';
  readonly host: string;
}

interface ToolAccess extends Evidence {
  readonly type: 'tool';
  readonly action: 'tool';
  /** The name in the call, then the names that other Hermes versions give the same tool. */
  readonly names: readonly [string, ...string[]];
}

/** An access whose target cannot be known beforehand, as in `cat "$X"`. */
interface UnknownAccess extends Evidence {
  readonly type: 'unknown';
  readonly action: Action;
  /** What stands in the target's place. */
  readonly text: string;
  readonly why: string;
  /** The command that a `once` grant must spell out. Without one, no grant helps. */
  readonly via: CommandAccess | undefined;
}

export interface Command {
  /** Unwrapped, and without the program's global options. */
  readonly words: readonly string[];
  /** How many leading words name its family (2 for `npm install`). Absent when only the exact command will do. */
  readonly family?: number | undefined;
}

/** What a recursive access reaches below its folder. */
export interface Tree {
  /** Where the names come from, when not from the folder itself: the source of a copy. */
  readonly from?: CanonicalPath | undefined;
  readonly followsLinks: boolean;
  /** Whether the access enters that folder or touches that file. The path is relative to the top of the tree. */
  readonly reaches: (relative: string, isFolder: boolean) => boolean;
}

export const WHOLE_TREE: Tree = { followsLinks: false, reaches: () => true };

export function isStricter(verdict: Verdict, than: Verdict): boolean {
  return VERDICTS.indexOf(verdict) > VERDICTS.indexOf(than);
}

export function isPublishing(access: Access): boolean {
  return access.type === 'command' && access.kind === 'publish';
}
