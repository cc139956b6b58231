// The kinds of tool that hosts have in common, as Hermes's calls. Each host's table only names them.
import { posix } from 'node:path';
import { readCodexPatch } from '../../analysis/codex-patch.ts';
import type { Call } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import { isRecord, shellQuote } from '../../core/text.ts';
import type { Payload } from './host.ts';
import type { Readings } from './ruling.ts';

export type Use = Pick<Call, 'tool' | 'args' | 'hasUgrep'>;
/** Several uses where the input can be read in several ways. */
export type Translator = (input: Payload) => Use | readonly Use[];
/** Keys are tool names with spaces between them. */
export type ToolTable = Readonly<Record<string, Translator>>;

const PATH_KEYS = ['file_path', 'path', 'notebook_path', 'target_file', 'target_notebook', 'target_directory'];
const VERSION_CONTROL = '!{.git,.svn,.hg,.bzr}';

/** A tool that the table does not name is judged as Hermes's unknown and MCP tools are. */
export function translate(table: ToolTable, name: string, input: Payload, caller: Omit<Call, keyof Use>): Readings {
  const translator = Object.entries(table).find(([names]) => names.split(' ').includes(name))?.[1];
  const uses = translator ? [translator(input)].flat() : [{ tool: name, args: input }];
  const [first, ...rest] = uses.map((use) => ({ ...caller, ...use }));
  if (first === undefined) throw new GuardError(`${name} names no file`);
  return [first, ...rest];
}

export function text(input: Payload, ...keys: string[]): string | undefined {
  return texts(input, keys)[0];
}

function texts(input: Payload, keys: readonly string[]): string[] {
  return keys.flatMap((key) => {
    const value = input[key] ?? '';
    if (typeof value !== 'string') throw new GuardError(`"${key}" must be text`);
    return value === '' ? [] : [value];
  });
}

/** A host may trim a path, and fold `..` away before any link is followed, which the kernel does not. */
function pathsIn(input: Payload, fallback: readonly string[] = []): string[] {
  const given = texts(input, PATH_KEYS);
  const folded = (path: string): string =>
    path.startsWith('~/') ? `~/${posix.normalize(path.slice(2))}` : posix.normalize(path);
  const readings = given.flatMap((path) => [path, path.includes('/..') ? folded(path.trim()) : path.trim()]);
  return given.length > 0 ? [...new Set(readings)] : [...fallback];
}

export const renamed =
  (tool: string): Translator =>
  (args) => ({ tool, args });

export const inert: Translator = () => ({ tool: 'todo', args: {} });

export const shell: Translator = (input) => {
  const given = input.command ?? input.cmd;
  const isWords = Array.isArray(given) && given.every((word) => typeof word === 'string');
  const command = isWords ? given.map(shellQuote).join(' ') : given;
  const workdir = text(input, 'workdir', 'working_directory', 'cwd');
  const isBackground = input.run_in_background === true || input.is_background === true;
  return {
    tool: 'terminal',
    args: { command, ...(workdir && { workdir }), ...(isBackground && { background: true }) },
  };
};

/** Guard reads bash only. This stays a tool of its own, whose script is searched for what is denied. */
export const powerShell: Translator = (input) => {
  const script = text(input, 'command') ?? '';
  return { tool: 'PowerShell', args: { script: [...new Set([script, script.replaceAll('\\', '/')])] } };
};

export const read: Translator = (input) => pathsIn(input).map((path) => ({ tool: 'read_file', args: { path } }));

export const write: Translator = (input) =>
  pathsIn(input).map((path) => ({ tool: 'write_file', args: { path, content: input.content ?? input.contents } }));

/** One replacement, a list of them, or a notebook's cell. With nothing to replace, it creates the file. */
export const edit: Translator = (input) => {
  const edits = Array.isArray(input.edits) ? input.edits.filter(isRecord) : [input];
  const all = (...keys: string[]): string => edits.flatMap((each) => texts(each, keys)).join('\n');
  const change = { old_string: all('old_string'), new_string: all('new_string', 'new_source') };
  return pathsIn(input).flatMap((path) => [
    { tool: 'patch', args: { path, ...change, replace_all: input.replace_all === true } },
    ...(edits[0]?.old_string === '' ? [{ tool: 'write_file', args: { path, content: change.new_string } }] : []),
  ]);
};

export const remove: Translator = (input) =>
  pathsIn(input).map((path) => {
    if (path.includes('\n')) throw new GuardError('the name of the file to delete holds a line break');
    return { tool: 'patch', args: { mode: 'patch', patch: `*** Delete File: ${path}` } };
  });

export const applyPatch: Translator = (input) => {
  const lines = readCodexPatch(text(input, 'command', 'patch', 'input') ?? '');
  const patch = lines.map((line) => (typeof line === 'string' ? line : `*** ${line.operation} File: ${line.path}`));
  return { tool: 'patch', args: { mode: 'patch', patch: patch.join('\n') } };
};

/** Listing names is a read of the folder where it starts, and the pattern's fixed part may lead elsewhere. */
export const listNames: Translator = (input) => {
  const pattern = text(input, 'pattern', 'glob_pattern') ?? '';
  const fixed = /^[^*?[{]*\//.exec(pattern)?.[0] ?? '';
  return pathsIn(input, ['.']).map((folder) => ({
    tool: 'search_files',
    args: { pattern, target: 'files', path: /^(?:\/|~\/)/.test(fixed) ? fixed : `${folder}/${fixed}` },
  }));
};

/** The matches cannot be filtered afterwards, so it is judged by what the host's ripgrep would read. */
export const searchText: Translator = (input) => {
  const globs = (text(input, 'glob') ?? '')
    .split(/\s+/)
    .flatMap((glob) => (/\{.*\}/.test(glob) ? glob : glob.split(',')));
  const type = text(input, 'type');
  const options = [VERSION_CONTROL, ...globs.filter(Boolean)].flatMap((glob) => ['-g', glob]);
  const words = ['rg', '--hidden', ...options, ...(type ? ['-t', type] : [])];
  return pathsIn(input, ['.']).map((path) => searchBy(words, text(input, 'pattern', 'query'), path));
};

export function searchBy(words: readonly string[], pattern: string | undefined, path: string): Use {
  const [, tilde = '', rest = ''] = /^(~[\w.-]*(?:\/|$))?(.*)$/s.exec(path.replace(/^-/, './-')) ?? [];
  const start = tilde + (rest && shellQuote(rest));
  return {
    tool: 'host:search',
    args: { command: `${[...words, '-e', pattern ?? '.'].map(shellQuote).join(' ')} ${start}` },
  };
}

export const fetchPage: Translator = ({ url, urls }) => ({
  tool: 'web_extract',
  args: { urls: [url ?? urls ?? []].flat() },
});

export const readResource: Translator = (input) => ({
  tool: `mcp__${text(input, 'server') ?? 'unknown'}__read_resource`,
  args: { ...input, server: undefined },
});
