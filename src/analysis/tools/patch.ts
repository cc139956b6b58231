import { basename } from 'node:path';
import { WHOLE_TREE } from '../../core/access.ts';
import { MalformedCall } from '../malformed.ts';
import { withinPatchLimit } from '../patch-limit.ts';
import type { ToolCall } from './tool-call.ts';

/** What Python, which applies the patch, takes for white space. */
const SPACE = '\\t-\\r\\x1c- \\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const HEADER = new RegExp(`^\\*\\*\\*[${SPACE}]*(Update|Add|Delete|Move)[${SPACE}]+File:(.*)`, 's');
const STARRED_LINE = /(?<![^\n])\*\*\*[^\n]*/g;
const TRIMMED = new RegExp(`[^${SPACE}](?:.*[^${SPACE}])?`, 's');

export function patchTool(call: ToolCall): void {
  if (call.optionalText('mode') !== 'patch') {
    edit(call, call.text('path'));
    return;
  }
  // Hermes versions differ on the Begin and End markers, so every line counts.
  const headers = [...withinPatchLimit(call.text('patch')).matchAll(STARRED_LINE)]
    .map(([line]) => HEADER.exec(line))
    .filter((header) => header !== null);
  if (headers.length === 0) throw new MalformedCall('the patch has no "*** Update File: PATH" header, or one like it');
  for (const [, operation, target = ''] of headers) {
    if (operation === 'Update') edit(call, pathIn(target));
    else if (operation === 'Add') call.file('write', pathIn(target));
    else if (operation === 'Delete') remove(call, pathIn(target));
    else move(call, pathIn(target));
  }
}

function pathIn(text: string): string {
  const path = TRIMMED.exec(text)?.[0];
  if (path === undefined) throw new MalformedCall('a header of the patch names no file');
  return path;
}

/** The tool answers with a diff, which shows the file. */
function edit(call: ToolCall, path: string): void {
  call.file('patch', path);
  call.file('read', path);
}

/** Hermes versions differ on whether a link or its target goes, so both are judged. */
function remove(call: ToolCall, path: string): void {
  call.file('write', path, { tree: WHOLE_TREE });
  call.file('write', path, { follow: false });
}

function move(call: ToolCall, target: string): void {
  const arrow = target.indexOf('->', 1);
  if (arrow < 0) throw new MalformedCall('a move is written "*** Move File: FROM -> TO"');
  const [source, destination] = [pathIn(target.slice(0, arrow)), pathIn(target.slice(arrow + 2))];
  call.file('read', source, { tree: WHOLE_TREE });
  remove(call, source);

  const from = call.resolve(source);
  const tree = from?.type === 'folder' ? { ...WHOLE_TREE, from: from.real } : undefined;
  const intoFolder = call.resolve(destination)?.type === 'folder';
  call.file('write', intoFolder ? `${destination}/${basename(source)}` : destination, { tree });
}
