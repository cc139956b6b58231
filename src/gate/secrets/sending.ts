// Stops a call that would send a secret off the machine.
import type { Access } from '../../core/access.ts';
import { isPublishing } from '../../core/access.ts';
import { printable } from '../../core/text.ts';
import { describeSecret } from '../../screen/secrets/masker.ts';
import type { Objection, Screening } from '../objection.ts';
import { textOfCall } from './call-text.ts';
import { valueInEscapes, valueInHost } from './disguises.ts';
import { startOfFile } from './file-start.ts';
import { secretsFor } from './known.ts';
import { sendsIn, UPLOADING_TOOLS } from './suspects.ts';

const MAX_FILES = 50;
const MAX_FILE_BYTES = 2 ** 20;
const NAMED_FOR_SENDING = /upload|attach|send|post|publish|share/i;
const ADVICE =
  'No grant lifts this. Leave the value out: a program can take it from its environment or its own settings. Otherwise the user can send it themselves.';

export function objectToSending(screening: Screening): Objection[] {
  const { call, accesses, findings, rulebook } = screening;
  const secrets = secretsFor(rulebook, call, accesses);
  const { masker } = secrets;
  const sends = sendsIn(call);
  const senders = findings.filter(({ access }) => sends(access));
  const denial = (reason: string): Objection[] => [
    { verdict: 'deny', rule: 'builtin:sends-secret', reason, advice: ADVICE, about: senders.slice(0, 1) },
  ];

  const text = textOfCall(call, accesses);
  const hosts = accesses.flatMap((access) => (access.type === 'network' ? access.host : []));
  const known = masker.findKnown(text)[0] ?? valueInEscapes(text, secrets) ?? valueInHost(hosts.join(' '), secrets);
  if (known) return denial(`it would send ${describeSecret(known)}`);

  for (const path of filesSent(screening)) {
    const [held] = masker.findKnown(startOfFile(path, MAX_FILE_BYTES)?.text ?? '');
    if (held) return denial(`it would send ${printable(path)}, which holds ${describeSecret(held)}`);
  }

  // Nobody but the user knows whether such a token is theirs, and meant for this host.
  const [shaped] = masker.find(text).filter(({ name }) => name !== 'url-password');
  if (shaped === undefined) return [];
  const reason = `it would send what looks like ${describeSecret(shaped)}`;
  return [{ verdict: 'confirm', rule: 'builtin:sends-token', reason, about: senders }];
}

/** The files that an upload reads, and the scripts of a call that names a host. */
function filesSent({ call, accesses }: Screening): string[] {
  if (call.remote) return [];
  const namesHost = accesses.some(({ action }) => action === 'network');
  const uploads =
    UPLOADING_TOOLS.test(call.tool) ||
    accesses.some((access) =>
      access.type === 'tool' ? namesHost || NAMED_FOR_SENDING.test(call.tool) : isPublishing(access),
    );
  const paths = accesses.flatMap((access) => {
    if (access.type !== 'file' || access.action !== 'read' || access.path.type !== 'file') return [];
    const isSent = access.isQuoted ? namesHost : uploads || isMessageFile(access.via);
    return isSent ? [access.path.real] : [];
  });
  return [...new Set(paths)].slice(0, MAX_FILES);
}

/** As in `git commit -F FILE` or `curl -H @FILE`. */
function isMessageFile(via: Access | undefined): boolean {
  return (
    via?.type === 'command' &&
    /^(?:curl|wget|gh|git (?:commit|tag|notes))\b/.test(via.command.words.slice(0, 2).join(' '))
  );
}
