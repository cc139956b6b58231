// Which files a call shows to the agent, and which it replaces whole.
import { readSync } from 'node:fs';
import { basename } from 'node:path';
import type { Access, FileAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { statEntry } from '../../core/file-view.ts';
import { withOpen } from '../../core/with-open.ts';
import { plainText } from './shell-parts.ts';

const SHOWS = /^(?:cat|tac|bat|batcat|nl|head|tail|less|more|sed|awk|jq|yq|diff)(?: |$)/;
const REPLACES = /^(?:cp|mv|install|tee|sponge|dd|truncate|curl|wget|sort|uniq|rsync|scp|git mv) /;
const KEEPS = /^(?:(?:tee|sponge).* (?:-[a-z]*a[a-z]*|--append)|(?:cp|mv).* (?:-[a-z]*n[a-z]*|--no-clobber))(?: |$)/;
const READING_TOOL = /(?:^|_)(?:read|view|get)_?(?:text_|multiple_)?files?(?:_contents)?$/i;
const WRITING_TOOL = /(?:^|_)(?:write|create|save)_?(?:text_)?file$/i;
const SNIFFED_BYTES = 8000;

function filesIn(accesses: readonly Access[]): FileAccess[] {
  return accesses.filter((access): access is FileAccess => access.type === 'file' && !access.denialsOnly);
}

/** The real paths of the files whose text the agent knows once the call has run: it saw them, or wrote them. */
export function filesLearnt(call: Call, accesses: readonly Access[]): string[] {
  const isShown = ({ action, via }: FileAccess): boolean =>
    action === 'read' && (via ? SHOWS.test(plainText(via)) : call.tool === 'patch' || READING_TOOL.test(call.tool));
  return filesIn(accesses)
    .filter((access) => isShown(access) || replaces(call, access))
    .map(({ path }) => path.real);
}

/** The writes that would throw a file's text away. An edit starts from that text, and a move takes it along. */
export function overwrites(call: Call, accesses: readonly Access[]): FileAccess[] {
  const files = filesIn(accesses);
  const readers = new Map(files.filter(({ action }) => action === 'read').map(({ path, via }) => [path.real, via]));
  const isAlsoRead = ({ path, via }: FileAccess): boolean => via !== undefined && readers.get(path.real) === via;
  return files.filter(
    (access) =>
      access.path.type === 'file' && replaces(call, access) && !isAlsoRead(access) && holdsText(access.path.real),
  );
}

function replaces({ tool, args }: Call, { action, via, path }: FileAccess): boolean {
  if (action !== 'write') return false;
  if (tool === 'patch') return isPatchTarget(String(args.patch), basename(path.spelt));
  // Without content it only asks whether the policy allows the write. Hermes refuses such a call.
  if (tool === 'write_file') return args.content !== undefined;
  if (via === undefined) return WRITING_TOOL.test(tool);
  const operator = via.command.words.at(-2) ?? '';
  if (/^[&<]?>[>|&]?$/.test(operator)) return /^&?>[|&]?$/.test(operator);
  return REPLACES.test(plainText(via)) && !KEEPS.test(plainText(via));
}

/** A patch writes what it adds, deletes and moves. Only an added file, and where a moved one lands, is replaced. */
function isPatchTarget(patch: string, name: string): boolean {
  const headers = [...patch.matchAll(/^\*\*\*[ \t]*(?:Add[ \t]+File:|Move[ \t]+File:.*?->)(.*)/gm)];
  return headers.some(([, target = '']) => basename(target.trim()) === name);
}

/** An empty file has nothing to lose, and a binary one cannot be read. */
function holdsText(path: string): boolean {
  if (!statEntry(path)?.isFile()) return false;
  const start = Buffer.alloc(SNIFFED_BYTES);
  const length = withOpen(path, 'r', (file) => readSync(file, start));
  return length > 0 && !start.subarray(0, length).includes(0);
}
