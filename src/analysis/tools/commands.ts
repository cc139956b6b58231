import { posix } from 'node:path';
import type { Kind } from '../../core/access.ts';
import { known } from '../arg.ts';
import { MalformedCall } from '../malformed.ts';
import { recordInvocation } from '../programs/command-accesses.ts';
import { grammarOf } from '../programs/grammar.ts';
import { Invocation } from '../programs/invocation.ts';
import { parseArguments } from '../programs/parse-arguments.ts';
import { searchCode } from '../programs/search-code.ts';
import { analyseLine, toolContext } from '../shell/line.ts';
import { isPlainText } from '../survey.ts';
import type { ToolCall } from './tool-call.ts';

const WORDS_ONLY = { raw: true };

/** A tool that runs something is judged as a command with the tool's name. */
function asCommand(
  call: ToolCall,
  kind: Kind,
  name: string,
  args: string[],
  describe: (run: Invocation) => void,
): void {
  const words = args.map(known);
  const run = new Invocation(name, parseArguments(words, grammarOf(WORDS_ONLY)), toolContext(call.cwd, call.survey));
  run.is(kind);
  run.isExact = true;
  describe(run);
  recordInvocation(run, [known(name), ...words]);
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
  const code = call.text('code');
  asCommand(call, 'run', 'execute_code', [], (run) => searchCode(run, code, 'python'));
}

/** Watching, ending or handing over a background job touches nothing new. Typing into one runs whatever is typed. */
export function manageProcess(call: ToolCall): void {
  const action = call.text('action');
  if (['list', 'poll', 'log', 'wait', 'kill', 'close', 'handoff'].includes(action)) return;
  // Hermes turns any value into text, and a terminal takes a carriage return for Enter.
  const { data = '' } = call.args;
  const typed = (typeof data === 'string' ? data : JSON.stringify(data)).replace(/\r\n?/g, '\n');
  // What reads it is not known, so it is searched as the input of a shell and of the usual prompts.
  asCommand(call, 'run', 'process', [action], (run) => {
    run.startShell(known(typed), { denialsOnly: true });
    for (const language of ['python', 'javascript'] as const) searchCode(run, typed, language);
  });
}

/** A job's prompt is judged call by call when it runs. Its script and monitor run outside any call: judge them now. */
export function manageCron(call: ToolCall): void {
  const action = call.text('action').trim().toLowerCase();
  if (action === 'list') return;
  const { hermesHome } = call.survey.setting;
  const [workdir, script, ...monitors] = ['workdir', 'script', 'monitor', 'monitor_script', 'monitor_url'].map((key) =>
    call.optionalText(key)?.trim(),
  );
  const scripts = script ? [script] : [];
  for (const monitor of monitors) {
    if (monitor && /^https?:\/\//i.test(monitor)) call.url(monitor);
    else if (monitor) scripts.push(monitor);
  }
  if (!scripts.every(isPlainText)) throw new MalformedCall('a path holds a NUL or half a Unicode character');
  asCommand(call, 'system', 'cronjob', [action], (run) => {
    run.file('write', known(`${hermesHome}/cron/jobs.json`), { denialsOnly: true });
    // Hermes puts the folder's AGENTS.md and the like into the job's prompt.
    if (workdir) call.file('read', workdir, { denialsOnly: true });
    for (const name of scripts) {
      const path = posix.resolve(hermesHome, 'scripts', call.expandTilde(name) ?? name);
      const words = [/\.(?:ba)?sh$/i.test(path) ? 'bash' : 'python', path].map(known);
      const folders = [posix.dirname(path), ...(workdir ? [call.resolve(workdir)?.real] : [])];
      for (const cwd of folders) run.start(words, { cwd, denialsOnly: true });
    }
  });
}
