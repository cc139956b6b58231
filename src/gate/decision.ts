import { type Access, isStricter, type Verdict } from '../core/access.ts';
import type { Caller } from '../core/call.ts';
import type { ResolvedPath } from '../core/paths.ts';
import type { PendingRequest } from '../grants/pending.ts';
import type { Ruling, Stopped } from '../policy/ruling.ts';

/** One access and the verdict on it. */
export interface Finding {
  readonly access: Access;
  readonly ruling: Ruling;
  /** The top of the tree in which the file was reached. */
  readonly within?: ResolvedPath | undefined;
}

export interface StoppedFinding extends Finding {
  readonly ruling: Stopped;
}

/** The verdict on a whole call. Messages, traces and log lines only format it. */
export interface Decision {
  readonly verdict: Verdict;
  readonly rule: string;
  readonly reason: string;
  /** What would help, when no grant would. */
  readonly advice: string | undefined;
  /** The grants that together would let the call through, as complete commands. */
  readonly nextSteps: readonly string[];
  /** For a search that is denied only for what it would reach: a command that leaves that out, and passes. */
  readonly rewritten?: string | undefined;
  /** For a real call that needs confirmation: the request that a person can answer. */
  readonly pending?: PendingRequest | undefined;
  readonly caller: Caller;
  /** The one that decided comes first. */
  readonly findings: readonly Finding[];
}

export function isStopped(finding: Finding): finding is StoppedFinding {
  return finding.ruling.verdict !== 'allow';
}

/** The strictest wins. Among equals, one that no grant can lift says more, and a screen more than a default. */
export function outranks({ ruling }: Finding, { ruling: other }: Finding): boolean {
  if (ruling.verdict !== other.verdict) return isStricter(ruling.verdict, other.verdict);
  if (isFinal(ruling) !== isFinal(other)) return isFinal(ruling);
  return ruling.verdict !== 'allow' && ruling.objections !== undefined && isAskedByDefault(other);
}

export function isAskedByDefault(ruling: Ruling): boolean {
  return ruling.verdict === 'confirm' && ruling.remedy.by === 'grant' && ruling.remedy.rules.length === 0;
}

export function isFinal(ruling: Ruling): boolean {
  return ruling.verdict !== 'allow' && ruling.remedy.by === 'advice';
}

/** For a call that could not be judged at all. */
export function refusal(caller: Caller, name: string, reason: string, advice: string): Decision {
  return { verdict: 'deny', rule: `builtin:${name}`, reason, advice, nextSteps: [], caller, findings: [] };
}
