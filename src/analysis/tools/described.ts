// The accesses of the arguments whose roles are known.
import { type FileAction, type Tree, WHOLE_TREE } from '../../core/access.ts';
import { decodeJson, isRecord } from '../../core/text.ts';
import type { ArgumentRole } from '../../core/tool-format.ts';
import type { Roles } from './descriptions.ts';
import { runGiven } from './given-command.ts';
import { readResource, touchGiven } from './given-path.ts';
import { ToolCall } from './tool-call.ts';

type Args = ToolCall['args'];
type Value = string | readonly string[];

/** Returns the call with only the arguments that are left to guess at. */
export function describedArguments(call: ToolCall, roles: Roles): ToolCall {
  if (roles.size === 0) return call;
  const found: { readonly roles: readonly ArgumentRole[]; readonly value: Value }[] = [];
  let rest = call.args;
  // The longer name first, or `files` would take `files.path` with it.
  for (const [key, given] of [...roles].sort(([a], [b]) => b.length - a.length)) {
    const isInert = given.every((role) => role === 'text');
    rest = without(rest, key, (value) => {
      const texts = textsOf(value);
      if (texts !== undefined) found.push({ roles: given, value: texts });
      return isInert || texts !== undefined;
    });
  }
  const valuesOf = (role: ArgumentRole): Value[] =>
    found.filter((each) => each.roles.includes(role)).map(({ value }) => value);

  const folders = valuesOf('cwd').flat();
  for (const cwd of folders.length > 0 ? folders.map((folder) => call.resolve(folder)?.real) : [call.cwd]) {
    const there = new ToolCall(call.name, rest, cwd, call.survey);
    touchAll(there, (role) => valuesOf(role).flatMap(itemsOf));
  }
  for (const command of valuesOf('execute'))
    for (const folder of folders.length > 0 ? folders : [undefined])
      runGiven(call, { command, args: valuesOf('arguments').flat(), folder });
  return new ToolCall(call.name, rest, call.cwd, call.survey);
}

function touchAll(call: ToolCall, given: (role: ArgumentRole) => string[]): void {
  const touch = (action: FileAction, paths: readonly string[], tree?: Tree): void => {
    for (const path of paths) touchGiven(call, action, path, { tree });
  };
  // A tool that edits answers with a diff, which shows the file.
  touch('read', [...given('read'), ...given('patch')]);
  touch('patch', given('patch'));
  touch('write', given('write'));
  touch('read', given('read-tree'), WHOLE_TREE);
  touch('write', given('write-tree'), WHOLE_TREE);
  for (const path of given('write-tree')) touchGiven(call, 'write', path, { follow: false });
  // What is read as a tree may arrive in the tree that is written.
  for (const source of given('read-tree').map((path) => call.resolve(path)))
    if (source?.type === 'folder') touch('write', given('write-tree'), { ...WHOLE_TREE, from: source.real });
  for (const url of given('network'))
    call.url(/^(?:[a-z][\w+.-]*:\/\/|file:|data:)/i.test(url) ? url : `https://${url}`);
  for (const uri of given('resource')) readResource(call, uri);
}

/** The arguments less the values under `key` that `take` accepts. */
function without(args: Args, key: string, take: (value: unknown) => boolean): Args {
  const inside = (value: unknown, inner: string): unknown => (isRecord(value) ? without(value, inner, take) : value);
  const entries = Object.entries(args).flatMap(([name, value]): [string, unknown][] => {
    if (name === key) return take(value) ? [] : [[name, value]];
    if (!key.startsWith(`${name}.`)) return [[name, value]];
    const [inner, decoded] = [key.slice(name.length + 1), typeof value === 'string' ? decodeJson(value) : value];
    return [[name, Array.isArray(decoded) ? decoded.map((item) => inside(item, inner)) : inside(decoded, inner)]];
  });
  return Object.fromEntries(entries);
}

function textsOf(value: unknown): Value | undefined {
  const isScalar = (item: unknown): boolean => typeof item === 'string' || typeof item === 'number';
  if (Array.isArray(value)) return value.every(isScalar) ? value.map(String) : undefined;
  return isScalar(value) ? String(value) : undefined;
}

/** Hosts and servers may take a string that holds a JSON list for that list. */
function itemsOf(value: Value): readonly string[] {
  if (typeof value !== 'string') return value;
  const decoded = textsOf(decodeJson(value));
  return typeof decoded === 'object' ? [value, ...decoded] : [value];
}
