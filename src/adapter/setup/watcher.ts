// Reads the Watcher's settings, and sends nothing: the doctor must work offline and cost no tokens.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printable } from '../../core/text.ts';
import type { WatcherSettings } from '../../policy/parts-schema.ts';
import { isPrivateHost } from '../../screen/addresses.ts';
import { type Finding, limited, passed } from './finding.ts';

export function checkWatcher(watcher: WatcherSettings | undefined, hermesHome: string): Finding[] {
  if (watcher === undefined) return [];
  const { model, apiKeyEnv, timeoutSeconds } = watcher;
  const { origin, protocol, hostname } = new URL(watcher.url);
  const envFile = join(hermesHome, '.env');
  const lines = [`The Watcher asks ${printable(model)} at ${origin}, and waits up to ${timeoutSeconds} s.`];
  if (apiKeyEnv && !isSet(apiKeyEnv, envFile))
    lines.push(`${apiKeyEnv} is set neither here nor in ${envFile}. Without it, each reviewed call is a confirm.`);
  if (protocol === 'http:' && !isPrivateHost(hostname))
    lines.push('That address is plain HTTP, so others on the network can read reviews and forge answers.');
  return [(lines.length > 1 ? limited : passed)('watcher', lines.join('\n'))];
}

function isSet(name: string, envFile: string): boolean {
  const assignment = new RegExp(`^\\s*(?:export +)?${name} *= *\\S`, 'm');
  return Boolean(process.env[name]) || (existsSync(envFile) && assignment.test(readFileSync(envFile, 'utf8')));
}
