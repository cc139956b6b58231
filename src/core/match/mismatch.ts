import type { Matchers } from './scope.ts';

const MISMATCHES: Readonly<Record<keyof Matchers, string>> = {
  action: 'is for other actions',
  channel: 'is for other channels',
  user: 'is for other senders',
  path: 'is for other paths',
  except: 'makes an exception of this path',
  command: 'is for other commands',
  kind: 'does not cover this kind',
  host: 'is for other hosts',
  tool: 'is for other tools',
};

export function describeMismatch(name: string, mismatch: keyof Matchers): string {
  return `${name} ${MISMATCHES[mismatch]}`;
}
