// What installing and the doctor need to know of one host.

import type { JSONPath } from 'jsonc-parser';
import type { Finding } from '../../setup/finding.ts';
import type { HookEvent } from '../events.ts';
import type { SettingsFile } from './settings-file.ts';

export interface Inspection {
  readonly file: SettingsFile;
  readonly entries: readonly Entry[];
  readonly userHome: string;
  /** The working folder and those above it, any of which may be the project. */
  readonly projects: readonly string[];
}

export interface HostSetup {
  readonly title: string;
  /** The file in the user's folder that takes the hooks. */
  readonly file: string;
  /** Handlers stand in groups that share a matcher, and not directly under their event. */
  readonly isGrouped: boolean;
  /** What the file needs beside `hooks`. */
  readonly required: Readonly<Record<string, unknown>>;
  readonly afterInstall: readonly string[];
  handler(command: string, event: HookEvent): Record<string, unknown>;
  /** The event before a shell command, and what the host sends with it. */
  shellCall(command: string, cwd: string, session: string): { readonly hook_event_name: string };
  /** The reason, if the hook's reply is one that the host takes for a denial. */
  denialIn(reply: unknown): string | undefined;
  /** What would keep the host from running hooks that are in place. */
  obstacles(inspection: Inspection): Finding[];
}

export interface Entry {
  readonly event: string;
  readonly command: string;
  readonly handler: Record<string, unknown>;
  /** That of its group. */
  readonly matcher: unknown;
  /** Its place in the event's list, then in its group. */
  readonly position: readonly number[];
  readonly path: JSONPath;
  /** What goes with it: its group too, if it is alone there. */
  readonly extent: JSONPath;
}
