export type Check =
  | 'hermes'
  | 'plugin'
  | 'node'
  | 'config'
  | 'policy'
  | 'sandbox'
  | 'proof'
  | 'prompts'
  | 'watcher'
  | 'host'
  | 'hooks'
  | 'trust';

/** The outcome of one check. A failure always comes with its fix. */
export type Finding =
  | { readonly check: Check; readonly ok: true; readonly message: string; readonly limited?: true }
  | { readonly check: Check; readonly ok: false; readonly message: string; readonly fix: string };

export function passed(check: Check, message: string): Finding {
  return { check, ok: true, message };
}

/** Guard holds, but with less comfort. */
export function limited(check: Check, message: string): Finding {
  return { check, ok: true, message, limited: true };
}

export function failed(check: Check, message: string, fix: string): Finding {
  return { check, ok: false, message, fix };
}
