import ipaddr from 'ipaddr.js';

const LOCAL_NAME = /(?:^|\.)(?:localhost|localdomain|local|internal|home\.arpa)$|^ip6-(?:localhost|loopback)$/;

/** Judged from the canonical host alone: nothing is looked up. */
export function isPrivateHost(host: string): boolean {
  if (!/^[\d.]+$|:/.test(host)) return LOCAL_NAME.test(host);
  return !ipaddr.isValid(host) || ipaddr.process(host).range() !== 'unicast';
}
