// What `guard install` and `guard uninstall` tell, whatever the host.
import { messageOf } from '../../core/errors.ts';

export interface Steps {
  readonly name: string;
  readonly home: string;
  readonly done: string[];
  /** What stopped the work here. */
  readonly error?: string;
}

/** Hermes has a part for each profile, and another host just one. */
export type Report = { readonly ok: boolean; readonly warnings: string[]; readonly next: string[] } & (
  | { readonly profiles: Steps[] }
  | { readonly host: Steps }
);

/** Keeps what was done before a failure. */
export function carryOut(name: string, home: string, steps: Iterable<string>): Steps {
  const done: string[] = [];
  try {
    for (const step of steps) done.push(step);
    return { name, home, done };
  } catch (error) {
    return { name, home, done, error: messageOf(error) };
  }
}
