// The folders that a server may start a relative path from. The protocol does not say, so a call must pass from each.
import { fileURLToPath } from 'node:url';
import * as v from 'valibot';
import type { Call } from '../../../core/call.ts';

export type Place = Pick<Call, 'cwd' | 'otherCwds'>;

/** It starts from its allowed folders and never from its working folder, and tells which they are. */
const REFERENCE_SERVER = 'secure-filesystem-server';

const Greeting = v.object({ serverInfo: v.object({ name: v.string() }) });
const Roots = v.object({ roots: v.array(v.object({ uri: v.string() })) });
const Listing = v.object({ content: v.tuple([v.object({ text: v.string() })]) });

export class Folders {
  readonly #given: readonly string[];
  readonly #ofServer: () => readonly string[];
  #roots: readonly string[] = [];
  #allowed: readonly string[] | undefined;

  /** Folders that the user has `given` replace every guess. */
  constructor(given: readonly string[], ofServer: () => readonly string[]) {
    this.#given = given;
    this.#ofServer = ofServer;
  }

  noteGreeting(result: unknown): void {
    this.#allowed = v.is(Greeting, result) && result.serverInfo.name === REFERENCE_SERVER ? [] : undefined;
  }

  /** Takes any result of the client's, and looks only at a list of roots. */
  noteRoots(result: unknown): void {
    if (v.is(Roots, result)) this.#roots = result.roots.flatMap(({ uri }) => pathOf(uri));
  }

  async refresh(callTool: (name: string) => Promise<unknown>): Promise<void> {
    if (this.#allowed === undefined || this.#given.length > 0) return;
    const result = await callTool('list_allowed_directories');
    const lines = v.is(Listing, result) ? result.content[0].text.split('\n') : [];
    this.#allowed = lines.filter((line) => line.startsWith('/'));
  }

  get place(): Place {
    const [cwd, ...others] = this.#given.length > 0 ? this.#given : (this.#allowed ?? this.#ofServer());
    if (this.#given.length > 0) return { cwd, otherCwds: others };
    // With no `cwd`, relative paths are unknown targets. The proxy's own folder still says whose secrets to know.
    return { cwd, otherCwds: [...new Set([...(cwd ? others : [process.cwd()]), ...this.#roots])] };
  }
}

function pathOf(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return uri.startsWith('/') ? [uri] : [];
  }
}
