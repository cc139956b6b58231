import * as v from 'valibot';
import { GuardError, messageOf } from '../core/errors.ts';
import { ACTION_NAMES, actionsNamed } from '../core/match/matcher-schema.ts';
import { printable } from '../core/text.ts';
import { oneOf } from '../core/yaml/schema.ts';
import type { Request } from './request.ts';

/** A call as a person describes it: by what it touches, not by a tool's arguments. */
export interface CallSketch {
  readonly action?: string | undefined;
  readonly path?: string | undefined;
  readonly command?: string | undefined;
  readonly host?: string | undefined;
  readonly tool?: string | undefined;
  readonly args?: string | undefined;
  readonly channel?: string | undefined;
  readonly cwd?: string | undefined;
  readonly sessionId?: string | undefined;
  readonly user?: string | undefined;
}

const FILE_TOOLS: Readonly<Record<string, string>> = { read: 'read_file', write: 'write_file', patch: 'patch' };
const ACTION_FLAGS: Readonly<Record<string, string>> = { execute: 'command', network: 'host', tool: 'tool' };

export function requestOf(sketch: CallSketch): Request {
  const { channel, cwd, sessionId, user } = sketch;
  return { ...toolCallOf(sketch), channel, cwd, session_id: sessionId, user };
}

function toolCallOf({ action: given, path, command, host, tool, args }: CallSketch): Pick<Request, 'tool' | 'args'> {
  const [flag, ...others] = Object.entries({ path, command, host, tool }).flatMap(([name, value]) =>
    value === undefined ? [] : name,
  );
  if (flag === undefined || others.length > 0) {
    throw new GuardError(
      'give one of --command LINE, --action ACTION --path PATH, --host HOST or --tool NAME (the folder is --cwd)',
    );
  }
  if (args !== undefined && tool === undefined) throw new GuardError('--args goes with --tool');
  const action = given === undefined ? undefined : parseAction(given);
  const wanted = action && (ACTION_FLAGS[action] ?? 'path');
  if (wanted && wanted !== flag) throw new GuardError(`--action ${action} goes with --${wanted}`);

  if (command !== undefined) return { tool: 'terminal', args: { command } };
  if (host !== undefined) return { tool: 'web_extract', args: { urls: [host] } };
  if (tool !== undefined) return { tool, args: parseArguments(args ?? '{}') };
  const fileTool = FILE_TOOLS[action ?? ''];
  if (fileTool === undefined) throw new GuardError('--path needs --action read, write or patch');
  return { tool: fileTool, args: { path } };
}

function parseAction(given: string): string | undefined {
  const result = v.safeParse(
    oneOf(
      'action',
      ACTION_NAMES.filter((name) => name !== '*'),
    ),
    given,
  );
  if (!result.success) throw new GuardError(printable(`--action: ${result.issues[0].message}`));
  return actionsNamed(result.output)[0];
}

function parseArguments(json: string): Request['args'] {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new GuardError(printable(`--args is not JSON: ${messageOf(error)}`));
  }
}
