// The secrets that Guard knows for a caller. They are held in memory only.
import type { Access } from '../../core/access.ts';
import type { Call, Caller } from '../../core/call.ts';
import { elapsedMs } from '../../core/clock.ts';
import { isWithin } from '../../core/paths.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Masker } from '../../screen/secrets/masker.ts';
import type { Judge } from '../judge.ts';
import { KnownFiles } from './known-files.ts';
import { Sources } from './sources.ts';

/** A caller, and where it works. */
export type Worker = Caller & Pick<Call, 'cwd' | 'otherCwds'>;

export type Secrets = Pick<KnownFiles, 'masker' | 'values'>;

interface Memory {
  readonly sources: Sources;
  readonly files: KnownFiles;
  /** When the files were last looked at, and from where. */
  readonly at: number;
  readonly folders: readonly string[];
}

const MAX_CALLERS = 16;
const MAX_CWDS = 20;
const RECENT_MS = 1000;

const memories = new WeakMap<Judge, Map<string, Memory>>();

/** Knows the values in the denied credential files as they are now, whatever `screen.secrets` says. */
export function maskerFor(judge: Judge, caller: Caller, cwd: string | undefined): Masker {
  return secretsFor(judge, { ...caller, cwd }).masker;
}

/** Masks a text, unless the policy has switched that off. */
export function maskFor(judge: Judge, worker: Worker): (text: string) => string {
  const masker = masksSecrets(judge) ? secretsFor(judge, worker).masker : undefined;
  return (text) => masker?.mask(text).text ?? text;
}

/** A broken policy cannot switch it off. */
export function masksSecrets(judge: Judge): boolean {
  return judge.parts?.screen.secrets ?? true;
}

/** The secrets of this moment. The folders in which `accesses` run commands are searched too. */
export function secretsFor(judge: Judge, worker: Worker, accesses: readonly Access[] = []): Secrets {
  const callers = memories.get(judge) ?? new Map<string, Memory>();
  memories.set(judge, callers);
  const [key, policy] = [keyOf(worker), policyOf(judge)];
  const earlier = callers.get(key);
  const isSamePolicy = earlier !== undefined && earlier.sources.policy === policy;
  const sources = isSamePolicy ? earlier.sources : new Sources(policy, worker, judge.locations);
  const files = earlier?.files ?? new KnownFiles();
  if (!isSamePolicy) files.keepOnly((path) => sources.has(path));
  const folders = foldersOf(worker, accesses);
  files.refresh(sources.find(folders));

  callers.delete(key);
  for (const oldest of [...callers.keys()].slice(0, 1 - MAX_CALLERS)) callers.delete(oldest);
  callers.set(key, { sources, files, at: elapsedMs(), folders });
  return files;
}

/** The secrets as they were within the last second, at no cost, if the call's folders were searched then. */
export function recentSecrets(judge: Judge, worker: Worker, accesses: readonly Access[]): Secrets | undefined {
  const memory = memories.get(judge)?.get(keyOf(worker));
  if (memory === undefined || elapsedMs() - memory.at > RECENT_MS) return undefined;
  const wasSearched = (folder: string): boolean => memory.folders.some((start) => isWithin(folder, start));
  return foldersOf(worker, accesses).every(wasSearched) ? memory.files : undefined;
}

function keyOf({ channel, user = '' }: Caller): string {
  return `${channel}\0${user}`;
}

function policyOf(judge: Judge): Policy | undefined {
  try {
    const { policy } = judge.inForce();
    return policy.parts.isMissing ? undefined : policy;
  } catch (error) {
    if (error instanceof FileProblems) return undefined;
    throw error;
  }
}

function foldersOf({ cwd, otherCwds = [] }: Worker, accesses: readonly Access[]): string[] {
  const entered = accesses.map((access) => (access.type === 'command' ? access.cwd?.real : undefined));
  const folders = [...new Set([cwd, ...otherCwds, ...entered])].flatMap((folder) => folder ?? []);
  return folders.filter((folder) => folder.startsWith('/') && !folder.includes('\0')).slice(0, MAX_CWDS);
}
