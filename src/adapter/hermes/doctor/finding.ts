export type Check = 'hermes' | 'plugin' | 'node' | 'config' | 'policy' | 'proof';

/** The outcome of one check. A failure always comes with its fix. */
export type Finding =
  | { readonly check: Check; readonly ok: true; readonly message: string }
  | { readonly check: Check; readonly ok: false; readonly message: string; readonly fix: string };

export function passed(check: Check, message: string): Finding {
  return { check, ok: true, message };
}

export function failed(check: Check, message: string, fix: string): Finding {
  return { check, ok: false, message, fix };
}
