// Each block is an nftables table of its own. It comes and goes in one transaction, and touches no other rules.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { GuardError } from '../core/errors.ts';
import { readProc } from '../core/processes.ts';

/** PATH is not searched: this runs as root, and an agent may be able to write to a folder on it. */
const PLACES = ['/usr/sbin/nft', '/sbin/nft', '/usr/bin/nft', '/usr/local/sbin/nft', '/run/current-system/sw/bin/nft'];
const MISSING = 'nft is not installed; install the nftables package';
const CAP_NET_ADMIN = 1n << 12n;
const TIMEOUT_MS = 10_000;

/** Why this process could not change the firewall. Runs nothing. */
export function firewallFault(): string | undefined {
  if (process.platform !== 'linux') return 'blocking takes nftables, which only Linux has';
  if (!PLACES.some(existsSync)) return MISSING;
  const capabilities = BigInt(`0x${/^CapEff:\t(\w+)/m.exec(readProc(process.pid, 'status'))?.[1] ?? 0}`);
  return capabilities & CAP_NET_ADMIN ? undefined : 'changing the firewall takes root or CAP_NET_ADMIN';
}

export function addBlock(id: string, address: string): void {
  const family = isIPv6(address) ? 'ip6' : 'ip';
  const [from, to] = [`${family} saddr ${address} drop;`, `${family} daddr ${address} drop;`];
  nft(`table ${tableOf(id)} {
    chain input { type filter hook input priority 0; ${from} }
    chain output { type filter hook output priority 0; ${to} }
    chain forward { type filter hook forward priority 0; ${from} ${to} }
  }`);
}

/** Adding the table first makes this succeed where something else has removed it. */
export function removeBlock(id: string): void {
  nft(`add table ${tableOf(id)}; delete table ${tableOf(id)}`);
}

function tableOf(id: string): string {
  return `inet hermes_guard_${id}`;
}

function nft(script: string): void {
  const [fault, program] = [firewallFault(), PLACES.find(existsSync)];
  if (fault || !program) throw new GuardError(fault ?? MISSING);
  const { status, stderr, error } = spawnSync(program, [script], { env: {}, encoding: 'utf8', timeout: TIMEOUT_MS });
  if (status !== 0) throw new GuardError(`nft failed: ${error?.message ?? stderr.split('\n')[0]}`);
}
