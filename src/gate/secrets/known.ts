// The secrets that Guard knows for a caller. They are held in memory only.
import type { Access } from '../../core/access.ts';
import type { Call, Caller } from '../../core/call.ts';
import { elapsedMs } from '../../core/clock.ts';
import { isWithin } from '../../core/paths.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Rulebook } from '../rulebook.ts';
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

const memories = new WeakMap<Rulebook, Map<string, Memory>>();

/** Masks a text, unless the policy has switched that off. */
export function maskFor(rulebook: Rulebook, worker: Worker): (text: string) => string {
  const masker = masksSecrets(rulebook) ? secretsFor(rulebook, worker).masker : undefined;
  return (text) => masker?.mask(text).text ?? text;
}

/** A broken policy cannot switch it off. */
export function masksSecrets(rulebook: Rulebook): boolean {
  return rulebook.parts?.screen.secrets ?? true;
}

/** The secrets of this moment. The folders in which `accesses` run commands are searched too. */
export function secretsFor(rulebook: Rulebook, worker: Worker, accesses: readonly Access[] = []): Secrets {
  const callers = memories.get(rulebook) ?? new Map<string, Memory>();
  memories.set(rulebook, callers);
  const [key, policy] = [keyOf(worker), policyOf(rulebook)];
  const earlier = callers.get(key);
  const isSamePolicy = earlier !== undefined && earlier.sources.policy === policy;
  const sources = isSamePolicy ? earlier.sources : new Sources(policy, worker, rulebook.locations);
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
export function recentSecrets(rulebook: Rulebook, worker: Worker, accesses: readonly Access[]): Secrets | undefined {
  const memory = memories.get(rulebook)?.get(keyOf(worker));
  if (memory === undefined || elapsedMs() - memory.at > RECENT_MS) return undefined;
  const wasSearched = (folder: string): boolean => memory.folders.some((start) => isWithin(folder, start));
  return foldersOf(worker, accesses).every(wasSearched) ? memory.files : undefined;
}

function keyOf({ channel, user = '' }: Caller): string {
  return `${channel}\0${user}`;
}

function policyOf(rulebook: Rulebook): Policy | undefined {
  try {
    const { policy } = rulebook.inForce();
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
