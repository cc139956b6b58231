// What must hold for every input.
import assert from 'node:assert/strict';
import type { Call } from '../../src/core/call.ts';
import { GuardError } from '../../src/core/errors.ts';
import type { Decision } from '../../src/gate/decision.ts';
import { reportOf } from '../../src/gate/report.ts';
import { concealerFor } from '../../src/gate/secrets/conceal.ts';
import { stopMessage } from '../../src/gate/stop-message.ts';
import type { Home } from '../support/home.ts';

/** A bug's own words, which a `catch` may have passed on as a reason. */
const INTERNAL =
  /Cannot (?:read|set|convert|destructure)|is not (?:a function|iterable)|Maximum call stack|Invalid (?:array length|string length|regular exp|code point|time value)/;

export function assertIsNoBug(message: string): void {
  assert.doesNotMatch(message, INTERNAL);
}

/** Judges a call as text, and words the stop. Nothing is run or looked up. */
export function judged(home: Home, call: Call): Decision {
  const decision = home.judge.check(call);
  assert.notEqual(decision.rule, 'builtin:error', decision.reason);
  assertIsNoBug(decision.reason);
  reportOf(decision);
  if (decision.verdict === 'allow') return decision;
  const message = stopMessage(concealerFor(home.judge, call, decision).stop(decision), home.locations);
  for (const control of '\0\x1b\u202e') assert.ok(!message.includes(control), 'the message holds a control character');
  return decision;
}

export function judgedLine(home: Home, command: string): Decision {
  return judged(home, home.call('terminal', { command }));
}

export function assertIsStopped({ verdict }: Decision, why: string): void {
  assert.notEqual(verdict, 'allow', `allowed, although ${why}`);
}

export function outcomeOf({ rule, findings }: Decision): unknown {
  const kinds = findings.map(({ access }) => (access.type === 'command' ? access.kind : access.type + access.action));
  return [rule, [...new Set(kinds)]];
}

/** Undefined when the product refuses the input with a message of its own. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GuardError)) throw error;
    assertIsNoBug(error.message);
    return undefined;
  }
}
