import { dropLead, known, leadOf } from '../../arg.ts';
import { useHost } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

const RECORD_TYPE = /^(?:A|AAAA|ANY|CAA|CNAME|DNSKEY|DS|HTTPS|IN|MX|NS|PTR|SOA|SRV|TXT)$/i;

export function netcat(run: Invocation): void {
  const [target] = run.operands;
  if (run.has('-z') && !run.kinds.has('system')) run.is('inspect');
  if (target && run.has('-U')) use(run, 'maybe', target);
  else if (target && !run.has('-l')) useHost(run, target);
}

/** Each address is `TYPE:value,options` or a bare path. Data may flow either way. */
export function socat(run: Invocation): void {
  for (const address of run.operands.filter(({ text }) => !text.startsWith('-'))) {
    if (!address.known) run.runsUnknownCode(address.text, 'its address cannot be known beforehand');
    for (const half of address.text.split('!!')) {
      const [, type = '', value = ''] = /^(?:([\w-]+):)?([^,]*)/.exec(half) ?? [];
      if (/^(?:EXEC|SYSTEM|SHELL)$/i.test(type)) run.startShell(known(value));
      else if (/^(?:TCP|UDP|SCTP|OPENSSL|SSL|SOCKS|PROXY)\w*(?:-CONNECT|-SENDTO)?$/i.test(type))
        // A proxy's address is followed by the host to ask it for.
        for (const host of (value.match(/\[[^\]]*\]|[^:]+/g) ?? ['']).slice(0, /^(?:SOCKS|PROXY)/i.test(type) ? 2 : 1))
          useHost(run, known(host));
      else use(run, /^(?:G?OPEN|FILE|CREATE?|PIPE)$/i.test(type) ? 'edit' : 'maybe', known(value));
    }
  }
}

/** A name that is looked up reaches that domain's own servers, so it counts as a host. */
export function dig(run: Invocation): void {
  for (const word of run.operands) {
    if (word.known && (word.text.startsWith('+') || RECORD_TYPE.test(word.text))) continue;
    useHost(run, dropLead(word, leadOf(word).startsWith('@') ? 1 : 0));
  }
}
