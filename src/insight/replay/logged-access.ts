// The log describes each access as it was at the time, whatever has happened to the files since.
import { toolNamed } from '../../analysis/tools/table.ts';
import type { LoggedAccess } from '../../audit/entry.ts';
import type { Access } from '../../core/access.ts';
import { FileView } from '../../core/file-view.ts';
import { CommandPattern } from '../../core/match/command-pattern.ts';
import { canonicalise, type ResolvedPath, resolvePath } from '../../core/paths.ts';
import { holdsMask } from '../../screen/secrets/masks.ts';

/** Throws when the log's description is incomplete. */
export function accessOf({ action, path, spelt, command, kind, host, tool, unknown }: LoggedAccess): Access {
  if (unknown !== undefined) return { type: 'unknown', action, text: unknown, why: '', via: undefined };
  const place = path === undefined ? undefined : placeOf(path, spelt ?? path);
  if (action === 'network' && host !== undefined) return { type: 'network', action, host };
  if (action === 'tool' && tool !== undefined) return { type: 'tool', action, names: [tool, ...toolNamed(tool).names] };
  if (action === 'execute' && command !== undefined && kind !== undefined)
    return { type: 'command', action, kind, command: { words: wordsOf(command) }, path: place };
  if ((action === 'read' || action === 'write' || action === 'patch') && place)
    return { type: 'file', action, path: place };
  throw new Error(`the ${action} access has no target`);
}

/** The log shortens long and multi-line words, escapes what cannot be printed, and masks secrets. */
export function isShortened({ command = '', path = '', host = '' }: LoggedAccess): boolean {
  return command.includes('…') || /(?:^| )\$'/.test(command) || [command, path, host].some(holdsMask);
}

/** A screen asked, for reasons of that moment that no rule changes. */
export function isScreened({ decision, rule }: LoggedAccess): boolean {
  return decision === 'confirm' && rule.startsWith('builtin:') && rule !== 'builtin:unknown-target';
}

/** A screen added it to stand for the call as a whole. The policy was never asked about it. */
export function isStandIn({ tool }: LoggedAccess): boolean {
  return tool !== undefined && !toolNamed(tool).byName;
}

/** The same for the same target, whatever was decided. */
export function targetKey({ action, path, command, kind, host, tool, unknown }: LoggedAccess): string {
  return JSON.stringify([action, path, command, kind, host, tool, unknown]);
}

function placeOf(real: string, spelt: string): ResolvedPath {
  const { type, folds } = resolvePath(real, new FileView(), { follow: false });
  return { real: canonicalise(real), spelt: canonicalise(spelt), type, folds };
}

/** An escaped word is known only to have been there. */
function wordsOf(command: string): string[] {
  const [words = []] = new CommandPattern(command.replace(/(?<=^| )\$'(?:[^'\\]|\\.)*'(?= |$)/g, '…')).examples('*');
  return words;
}
