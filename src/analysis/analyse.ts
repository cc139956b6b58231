import type { Access } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import type { Locations } from '../core/locations.ts';
import type { ProgramTable } from '../core/program-format.ts';
import { isRecord } from '../core/text.ts';
import type { ToolDescription } from '../core/tool-format.ts';
import { MalformedCall } from './malformed.ts';
import { isPlainText, Survey } from './survey.ts';
import { describedArguments } from './tools/described.ts';
import { rolesFor } from './tools/descriptions.ts';
import { toolNamed } from './tools/table.ts';
import { ToolCall } from './tools/tool-call.ts';

/** What the policy says about programs and tools. */
export interface Taught {
  readonly programs: ProgramTable;
  readonly tools: readonly ToolDescription[];
}

const UNTAUGHT: Taught = { programs: new Map(), tools: [] };

/** The accesses that a call would make. Reads the file system, and runs nothing of the call's. */
export function analyse(
  call: Call,
  locations: Locations,
  { programs, tools }: Taught = UNTAUGHT,
  keepsRepeats = false,
): Access[] {
  if (typeof call.tool !== 'string' || call.tool.trim() === '') throw new MalformedCall('it names no tool');
  if (!isRecord(call.args)) throw new MalformedCall('its arguments are not an object');

  const survey = new Survey({
    home: call.home ?? locations.userHome,
    hermesHome: locations.hermesHome,
    remote: call.remote ?? false,
    hasUgrep: call.hasUgrep,
    programs,
    keepsRepeats,
  });
  const tool = toolNamed(call.tool);
  if (tool.byName) {
    survey.add({
      type: 'tool',
      action: 'tool',
      names: [call.tool, ...tool.names.filter((name) => name !== call.tool)],
    });
  }
  const roles = rolesFor(call, tools);
  for (const cwd of new Set([call.cwd, ...(call.otherCwds ?? [])])) {
    const isUsable = cwd?.startsWith('/') && isPlainText(cwd);
    const whole = new ToolCall(call.tool, call.args, isUsable ? cwd : undefined, survey);
    const rest = describedArguments(whole, roles);
    tool.analyse(tool.guesses ? rest : whole);
  }
  const accesses = survey.finish();
  return tool.runsNothing ? accesses.filter(({ type }) => type !== 'command') : accesses;
}
