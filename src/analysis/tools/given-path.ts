// A path given to a tool whose code Guard does not know. Each way in which servers read one is judged.
import { posix } from 'node:path';
import type { FileAction } from '../../core/access.ts';
import { listFolder } from '../../core/file-view.ts';
import { decodePercents } from '../../core/text.ts';
import { absoluteFrom, type Touch } from '../survey.ts';
import type { ToolCall } from './tool-call.ts';

type Manner = Omit<Touch, 'cwd'>;

const NETWORK_URI = /^(?:https?|wss?|s?ftps?|ssh|git\+\w+):/i;
const MAX_PATH_LENGTH = 4096;

export function touchGiven(call: ToolCall, action: FileAction, path: string, manner: Manner = {}): void {
  const guess = { ...manner, denialsOnly: true };
  const isUrl = /^file:/i.test(path);
  if (isUrl && !manner.denialsOnly) call.url(path, [action]);
  if (isUrl) call.file(action, pathOfUri(path), guess);
  call.file(action, path, isUrl ? guess : manner);
  if (path !== path.trim()) call.file(action, path.trim(), guess);
  if (path.startsWith('~')) call.survey.file(action, path, { ...guess, cwd: call.cwd });

  const absolute = absoluteFrom(call.expandTilde(path) ?? path, call.cwd);
  if (absolute === undefined || isUrl || absolute.length > MAX_PATH_LENGTH) return;
  // Libraries fold `..` away before any link is followed, which the kernel does not.
  const folded = posix.resolve(absolute);
  if (absolute.includes('/..')) call.file(action, folded, manner);
  const twin = manner.denialsOnly ? folded : withExistingSpelling(call, folded);
  if (twin !== folded) call.file(action, twin, manner);
}

/** A resource's URI. One of a server's own schemes names no host, but may well hold a path. */
export function readResource(call: ToolCall, uri: string): void {
  const plain = URL.canParse(uri) ? new URL(uri).href : undefined;
  if (plain === undefined) touchGiven(call, 'read', uri);
  else if (/^file:/.test(plain)) touchGiven(call, 'read', /^file:/i.test(uri) ? uri : plain);
  else if (NETWORK_URI.test(plain)) call.url(uri.trim());
  else touchGiven(call, 'read', pathOfUri(uri), { denialsOnly: true });
}

function pathOfUri(uri: string): string {
  return decodePercents(uri.replace(/^[^:]*:(?:\/\/(?:localhost(?=\/))?)?/i, '').replace(/[?#].*/s, ''));
}

/** Where a name is missing, the reference server opens one that differs only in Unicode form. */
function withExistingSpelling({ survey }: ToolCall, absolute: string): string {
  const exists = (path: string): boolean => (survey.locate(path, undefined)?.type ?? 'missing') !== 'missing';
  if (survey.setting.remote || exists(absolute)) return absolute;
  const names = absolute.split('/').slice(1);
  let path = '';
  for (const [index, name] of names.entries()) {
    const spelling = exists(`${path}/${name}`)
      ? name
      : listFolder(`${path}/`).find((entry) => entry.name.normalize() === name.normalize())?.name;
    if (spelling === undefined) return [path, ...names.slice(index)].join('/');
    path += `/${spelling}`;
  }
  return path;
}
