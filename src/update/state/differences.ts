// What differs between two versions of a state file. Names only: any value may be a secret.
import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { isRecord } from '../../core/text.ts';
import { differingNames, envEntries } from './env-file.ts';
import type { RowCounts } from './record.ts';

export interface Differences {
  /** What no migration should do. */
  readonly losses: string[];
  /** What a migration may do, and the user should hear of. */
  readonly changes: string[];
}

const SECRET = /KEY|TOKEN|SECRET|PASSWORD/i;
/** Hermes's own migration blanks it. */
const RETIRED_SECRET = 'ANTHROPIC_TOKEN';
const BOOKKEEPING_TABLE = /(^|_)(locks?|meta|version|cache)$/;

export function listed(what: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${what}: ${names.join(', ')}`] : [];
}

export function configDifferences(before: Buffer | undefined, after: Buffer | undefined): Differences {
  const [old, now] = [settingsIn(before), settingsIn(after)];
  if (old.size > 0 && now.size === 0) return { losses: ['is empty or no longer YAML'], changes: [] };
  const changed = [...old.keys()].filter((key) => !isDeepStrictEqual(old.get(key), now.get(key)));
  const [altered, removed] = [changed.filter((key) => now.has(key)), changed.filter((key) => !now.has(key))];
  return { losses: [], changes: [...listed('has other values for', altered), ...listed('no longer sets', removed)] };
}

/** Each value under its dotted key. */
export function settingsIn(config: Buffer | undefined): Map<string, unknown> {
  const leaves = (value: unknown, key: string): [string, unknown][] =>
    isRecord(value)
      ? Object.entries(value).flatMap(([name, inner]) => leaves(inner, key ? `${key}.${name}` : name))
      : [[key, value]];
  try {
    // As Hermes reads it.
    const document = parseDocument(config?.toString() ?? '', { version: '1.1', uniqueKeys: false, logLevel: 'error' });
    const settings = document.errors.length > 0 ? [] : leaves(document.toJS(), '');
    return new Map(settings.filter(([key, value]) => key && key !== '_config_version' && value !== null));
  } catch {
    return new Map();
  }
}

export function envDifferences(before: Buffer | undefined, after: Buffer | undefined): Differences {
  const [old, now] = [envEntries(before), envEntries(after)];
  const differing = differingNames(old, now);
  const newValues = differing.map((name) => now.get(name)?.value);
  const changed = differing.filter((name) => old.get(name)?.value);
  const lost = changed
    .filter((name) => !now.has(name) || (now.get(name)?.value === '' && SECRET.test(name) && name !== RETIRED_SECRET))
    .filter((name) => !newValues.includes(old.get(name)?.value));
  const others = changed.filter((name) => !lost.includes(name));
  return { losses: listed('lost the keys', lost), changes: listed('has other values or names for', others) };
}

export function cronDifferences(before: Buffer | undefined, after: Buffer | undefined): Differences {
  const now = jobIds(after);
  const lost = jobIds(before).filter((id) => !now.includes(id));
  return { losses: listed('lost the jobs', lost), changes: [] };
}

export function jobIds(content: Buffer | undefined): string[] {
  try {
    // Hermes accepts raw control characters in strings, and a bare list.
    const stored: unknown = JSON.parse(new TextDecoder().decode(content).replace(/\p{Cc}/gu, ' '));
    const jobs = isRecord(stored) ? stored.jobs : stored;
    return Array.isArray(jobs) ? jobs.filter(isRecord).map(({ id }) => String(id)) : [];
  } catch {
    return [];
  }
}

export function rowDifferences(before: RowCounts, after: RowCounts): Differences {
  const added = Object.keys(after).filter((table) => !(table in before));
  const shrunk = Object.keys(before).filter(
    (table) => (after[table] ?? 0) < (before[table] ?? 0) && !BOOKKEEPING_TABLE.test(table),
  );
  const renamed = shrunk.filter((table) => !(table in after) && added.some((name) => after[name] === before[table]));
  const lost = shrunk
    .filter((table) => !renamed.includes(table))
    .map((table) => `${table} (${before[table]} to ${after[table] ?? 0})`);
  return { losses: listed('lost rows in', lost), changes: listed('has new names for the tables', renamed) };
}
