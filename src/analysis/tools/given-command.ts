// A command given to an MCP or unknown tool.
import { shellQuote } from '../../core/text.ts';
import { known } from '../arg.ts';
import { toolContext } from '../shell/line.ts';
import { terminal } from './commands.ts';
import { ToolCall } from './tool-call.ts';

export interface GivenCommand {
  /** A line for a shell, or a program and its arguments. */
  readonly command: string | readonly string[];
  readonly args: readonly string[];
  readonly folder: string | undefined;
}

const COMMAND_KEY = /^(?:(?:shell|bash|terminal)_?)?(?:command|cmd)(?:_?line)?(s)?$/i;
const ARGUMENTS_KEY = /^(?:args|arguments|argv)$/i;
const FOLDER_KEY = /^(?:cwd|dir|directory|work(?:ing)?_?dir(?:ectory)?)$/i;
const CODE_KEY = /^(?:code|script)$/i;
const RUNNING_TOOL = /run|exec|eval|shell|bash|terminal|command|process|python|(?:^|_)repl(?:_|$)/i;

export function runGiven(call: ToolCall, { command, args, folder }: GivenCommand): void {
  const words = typeof command === 'string' ? args : [...command, ...args];
  const start = typeof command === 'string' ? [command.trimEnd()] : [];
  const line = [...start, ...words.map(shellQuote)].join(' ');
  if (line.trim() === '') return;
  terminal(new ToolCall(call.name, { command: line, workdir: folder }, call.cwd, call.survey));
  if (words.length === 0) return;
  // The tool may hand the words to a shell unquoted, together or one by one.
  for (const separator of [' ', '\n']) searchLine(call, [...start, ...words].join(separator), folder);
}

/** Judges the commands that this object seems to hold, and returns the keys that they account for. */
export function guessCommands(call: ToolCall, object: Readonly<Record<string, unknown>>): string[] {
  const keysLike = (pattern: RegExp): string[] =>
    Object.keys(object).filter((key) => pattern.test(key) && [object[key]].flat().every(isScalar));
  const textsOf = (keys: readonly string[]): string[] => keys.flatMap((key) => [object[key]].flat().map(String));
  const [commandKeys, argumentKeys, folderKeys] = [
    keysLike(COMMAND_KEY),
    keysLike(ARGUMENTS_KEY),
    keysLike(FOLDER_KEY),
  ];
  const isRunner = RUNNING_TOOL.test(call.name.split('__').at(-1) ?? '');
  const folders = folderKeys.length > 0 ? textsOf(folderKeys) : [undefined];

  for (const code of isRunner ? textsOf(keysLike(CODE_KEY)) : [])
    for (const folder of folders) searchCodeOfAnyLanguage(call, code, folder);

  const args = textsOf(argumentKeys);
  const commands = commandKeys.flatMap<GivenCommand['command']>((key) =>
    Array.isArray(object[key]) && !COMMAND_KEY.exec(key)?.[1] ? [textsOf([key])] : textsOf([key]),
  );
  // Many tools call their own action `command`, as in `view` or `list`.
  const isAction = (command: GivenCommand['command']): boolean => typeof command === 'string' && /^\w*$/.test(command);
  if (commands.length === 0 || (!isRunner && args.length === 0 && commands.every(isAction))) return [];
  for (const command of commands) for (const folder of folders) runGiven(call, { command, args, folder });
  for (const folder of textsOf(folderKeys)) call.file('read', folder, { denialsOnly: true });
  return [...commandKeys, ...argumentKeys, ...folderKeys];
}

function isScalar(value: unknown): boolean {
  return ['string', 'number', 'boolean'].includes(typeof value);
}

function contextIn(call: ToolCall, folder: string | undefined): ReturnType<typeof toolContext> {
  return toolContext(folder ? call.resolve(folder)?.real : call.cwd, call.survey);
}

function searchLine(call: ToolCall, line: string, folder: string | undefined): void {
  contextIn(call, folder).startShell(line, { denialsOnly: true });
}

function searchCodeOfAnyLanguage(call: ToolCall, code: string, folder: string | undefined): void {
  searchLine(call, code, folder);
  contextIn(call, folder).start(['python', '-c', code].map(known), { denialsOnly: true });
  contextIn(call, folder).start(['node', '-e', code].map(known), { denialsOnly: true });
}
