// What a command may reach, in terms that any operating-system sandbox can carry out.
import type { CanonicalPath } from '../../core/paths.ts';

export type Confinement = Confined | Unconfined;

export interface Confined {
  readonly type: 'confined';
  /**
   * Everything is read-only unless a region says otherwise. A folder comes before what it holds, and the deepest region
   * decides, so a hidden folder can hold a visible one. `/proc` and `/dev` are left to the backend.
   */
  readonly regions: readonly Region[];
  /** The names of the variables to remove from the environment. */
  readonly withheld: readonly string[];
  /** Variables to set. They point package managers at caches that only confined commands use. */
  readonly variables: Readonly<Record<string, string>>;
  /** All of the host's network, or none of it. */
  readonly network: boolean;
  /** Host sockets that the command was approved to use, such as ssh-agent's. */
  readonly sockets: readonly string[];
}

interface Unconfined {
  readonly type: 'unconfined';
  /** A clause for a prompt, as in `sudo changes the machine`. */
  readonly reason: string;
}

/** `scratch` is an empty, writable folder that is thrown away afterwards. */
export type Reach = 'hidden' | 'read-only' | 'writable' | 'scratch';

/** A file, or a folder with all below it. It must not be possible to rename or remove the region itself. */
export interface Region {
  /** It exists, and goes through no link. */
  readonly path: CanonicalPath;
  readonly isFolder: boolean;
  readonly reach: Reach;
  /** The id of the rule that it follows from. */
  readonly rule: string;
}
