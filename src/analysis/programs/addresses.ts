import { possibleHosts } from '../../core/host-readings.ts';
import { canonicalHost } from '../../core/hosts.ts';
import { decodePercents } from '../../core/text.ts';
import { type Arg, guessOf, known, leadOf } from '../arg.ts';
import type { Invocation } from './invocation.ts';

const AUTHORITY = /^(?:([a-z][a-z0-9+.-]*):\/+)?([^/?#]*)(.?)/is;

/** A URL, with or without its scheme. `file:` is a read. */
export function useUrl(run: Invocation, arg: Arg): void {
  // Digits cannot move the end of the host, so `localhost:$((PORT + 1))/x` is known well enough.
  const isPortOnly = !arg.known && arg.shape === 'number' && /:\d*$/.test(arg.prefix);
  const [, scheme, authority = '', end] = AUTHORITY.exec(isPortOnly ? arg.guess : leadOf(arg)) ?? [];
  if (scheme?.toLowerCase() === 'file') {
    useFileUrl(run, arg);
    return;
  }
  if (arg.known || isPortOnly || (end && !arg.splits)) useHost(run, known(authority));
  else useUnknownHost(run, arg);
  if (arg.known || end) guessHosts(run, leadOf(arg));
}

/** `host`, `user@host` or `host:port`. */
export function useHost(run: Invocation, arg: Arg): void {
  const name = arg.text.replace(/^[^\\]*@/s, '').replace(/^(\[.*\]|[^:]*):\d*$/s, '$1');
  const host = arg.known && !/[{}*]/.test(name) ? canonicalHost(name) : undefined;
  if (host === undefined) useUnknownHost(run, arg);
  else run.network(host);
  if (host !== undefined && host !== arg.text) guessHosts(run, arg.text);
}

/** The hosts that some client could read into this text. They can deny the call, and no more. */
export function guessHosts(run: Invocation, url: string): void {
  for (const host of possibleHosts(url)) run.network(host, true);
}

function useUnknownHost(run: Invocation, arg: Arg): void {
  run.unknownTarget('network', arg.text, 'its host cannot be known beforehand');
  // A guess has stand-ins for its unknown parts, and those make no host.
  for (const host of possibleHosts(guessOf(arg))) if (arg.known || arg.text.includes(host)) run.network(host, true);
}

function useFileUrl(run: Invocation, arg: Arg): void {
  const path = arg.known && !/[{[]/.test(arg.text) && URL.canParse(arg.text) ? new URL(arg.text).pathname : undefined;
  if (path === undefined) run.unknownTarget('read', arg.text, 'its target cannot be known beforehand');
  else run.file('read', known(decodePercents(path)));
}
