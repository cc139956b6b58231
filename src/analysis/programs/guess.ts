import type { FileAction } from '../../core/access.ts';
import { possibleHosts } from '../../core/host-readings.ts';
import { type Arg, guessOf, known } from '../arg.ts';
import type { Invocation } from './invocation.ts';

/** Where a path may start inside a word: `--config=PATH`, `-fPATH`, `@PATH`, `file://PATH`. */
const CARRIERS = [/^[^=\s]*=@?/, /^-\w(?=[./~])/, /^@/, /^file:(?:\/\/)?/i];

/** As in `--bind tcp://0.0.0.0:3000`: where a server listens, not where it connects. */
const EVERY_INTERFACE = /^\w+:\/\/(?:0\.0\.0\.0|\[::\])(?::\d+)?\/?$/;

/** A word that the program may or may not take for a path or a URL. It can deny the call, and no more. */
export function guessAt(run: Invocation, arg: Arg, actions: readonly FileAction[]): void {
  const word = guessOf(arg);
  if (word.includes('\n')) return;
  const carried = CARRIERS.flatMap((carrier) => (carrier.test(word) ? word.replace(carrier, '') : []));
  for (const text of word.startsWith('-') ? carried : [word, ...carried]) {
    if (EVERY_INTERFACE.test(text)) continue;
    const hosts = /^\w+:\/\/[^/]/.test(text) ? possibleHosts(text) : [];
    const path = known(text.replace(/^~(?=\/|$)/, () => run.survey.setting.home));
    if (hosts.length > 0) for (const host of hosts) run.network(host, true);
    else if (looksLikePath(path.text) || exists(path, run))
      for (const action of actions) run.file(action, path, { denialsOnly: true });
  }
}

/** `secrets` in `vault secrets list` is a path only if there is such a file, and so is a sentence. */
function looksLikePath(text: string): boolean {
  return text.startsWith('/') || (/[./]/.test(text) && !/\s/.test(text));
}

function exists(arg: Arg, run: Invocation): boolean {
  return arg.text !== '' && arg.text.length < 4096 && (run.locate(arg, false)?.type ?? 'missing') !== 'missing';
}
