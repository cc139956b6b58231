import type { Kind } from '../../core/access.ts';
import { analyseLine } from '../shell/line.ts';
import type { ToolCall } from './tool-call.ts';

/** A tool that runs something is judged as a command with the tool's name. */
function asCommand(call: ToolCall, kind: Kind, words: string[]): void {
  const path = call.resolve('.');
  call.survey.add({ type: 'command', action: 'execute', kind, command: { words }, path });
}

export function terminal(call: ToolCall): void {
  const workdir = call.optionalText('workdir');
  const expanded = workdir === undefined ? call.cwd : call.expandTilde(workdir);
  const folder = expanded === undefined ? undefined : call.survey.locate(expanded, call.cwd);
  // As with `cd`, the spelling is kept. Where `..` after a link leads to two places, both count.
  const isFaithful =
    folder && (folder.spelt === folder.real || call.survey.locate(folder.spelt, undefined)?.real === folder.real);
  const line = call.text('command');
  analyseLine(line, isFaithful ? folder.spelt : folder?.real, call.survey);
  if (folder && !isFaithful) analyseLine(line, folder.spelt, call.survey);
}

export function executeCode(call: ToolCall): void {
  call.text('code');
  asCommand(call, 'run', ['execute_code']);
}

/** Watching or ending a background job touches nothing new. Typing into one runs whatever is typed. */
export function manageProcess(call: ToolCall): void {
  const action = call.text('action');
  if (['list', 'poll', 'log', 'wait', 'kill', 'close'].includes(action)) return;
  asCommand(call, 'run', ['process', action]);
}

export function manageCron(call: ToolCall): void {
  const action = call.text('action').trim().toLowerCase();
  if (action !== 'list') asCommand(call, 'system', ['cronjob', action]);
}
