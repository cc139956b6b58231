import type { Access, Action, Kind, Verdict } from '../core/access.ts';
import { clip } from '../core/text.ts';
import type { Decision, Finding } from './decision.ts';
import { commandText } from './describe.ts';

/** A decision as `guard check --json` prints it and the library returns it. */
export interface Report {
  readonly decision: Verdict;
  readonly rule: string;
  readonly reason: string;
  readonly accesses: readonly AccessReport[];
  readonly next_steps: readonly string[];
  /** The same search without the protected files. It has been judged, and passes. */
  readonly rewritten_command?: string;
}

export interface AccessReport extends Target {
  readonly action: Action;
  readonly decision: Verdict;
  readonly rule: string;
}

interface Target {
  readonly path?: string | undefined;
  /** The path as written, where that is not the real one. */
  readonly spelt?: string | undefined;
  readonly command?: string;
  readonly kind?: Kind;
  readonly host?: string;
  readonly tool?: string;
  /** The text that stands for a target that cannot be known beforehand. */
  readonly unknown?: string;
}

export const MAX_ACCESSES = 50;

export function reportOf(decision: Decision): Report {
  return {
    decision: decision.verdict,
    rule: decision.rule,
    reason: decision.advice
      ? `${decision.reason}${decision.reason.includes('\n') ? '\n' : '. '}${decision.advice}`
      : decision.reason,
    accesses: reportedFindings(decision).map(({ access, ruling }) => ({
      action: access.action,
      ...targetOf(access),
      decision: ruling.verdict,
      rule: ruling.rule,
    })),
    next_steps: decision.nextSteps,
    ...(decision.rewritten === undefined ? {} : { rewritten_command: decision.rewritten }),
  };
}

/** Past the limit, stops are kept before accesses that passed. */
export function reportedFindings({ findings }: Decision): readonly Finding[] {
  if (findings.length <= MAX_ACCESSES) return findings;
  const passed = ({ ruling }: Finding): number => Number(ruling.verdict === 'allow');
  return findings.toSorted((a, b) => passed(a) - passed(b)).slice(0, MAX_ACCESSES);
}

function targetOf(access: Access): Target {
  switch (access.type) {
    case 'file':
      return { path: access.path.real, spelt: access.path.spelt === access.path.real ? undefined : access.path.spelt };
    case 'command':
      return { command: commandText(access.command.words), kind: access.kind, path: access.path?.real };
    case 'network':
      return { host: access.host };
    case 'tool':
      return { tool: access.names[0] };
    case 'unknown':
      return { unknown: clip(access.text, 200) };
  }
}
