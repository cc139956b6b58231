import type { Verdict } from '../core/access.ts';
import { Anchors } from '../core/anchors.ts';
import { GuardError, messageOf } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { Watched } from '../core/watched.ts';
import { Judge } from '../gate/judge.ts';
import { callOf } from '../gate/request.ts';
import { requestOf } from '../gate/sketch.ts';
import { GrantSet } from '../grants/grant-set.ts';
import type { Expectation } from '../policy/schema.ts';
import { lineOfEntry, loadPolicy, writtenFiles } from './policy-files.ts';

/** `decision` is `error` when the test describes no call that can be judged. */
interface Outcome {
  readonly decision: Verdict | 'error';
  readonly rule: string | undefined;
  readonly reason: string;
}

export interface TestResult extends Outcome {
  readonly file: string;
  readonly line: number | undefined;
  readonly test: Expectation;
  readonly passed: boolean;
}

/** These deny without asking the policy, so they must not pass for `expect: deny`. */
const NOT_JUDGED = ['builtin:malformed-call', 'builtin:error', 'builtin:broken-policy'];

/** Grants come and go, and a test is about the policy. */
class JudgeWithoutGrants extends Judge {
  protected override readonly grants = new Watched(() => ({
    value: new GrantSet([], new Anchors(this.locations.userHome)),
  }));
}

/**
 * Runs the `tests:` of `locations.policy` and of its channel files. Throws when the policy is missing or broken.
 * To try a draft with the same channel files, pass `{ ...locations, policy: draft }`.
 */
export function runExpectations(locations: Locations, protect?: readonly string[]): TestResult[] {
  loadPolicy(locations);
  const judge = new JudgeWithoutGrants(locations, { protect });
  return writtenFiles(locations).flatMap(({ yaml, channel, tests = [] }) =>
    tests.map((written, index) => {
      const test = { ...written, channel: written.channel ?? channel };
      const outcome = outcomeOf(test, judge);
      const passed = outcome.decision === test.expect && (test.rule === undefined || test.rule === outcome.rule);
      return { file: yaml.file, line: lineOfEntry(yaml, 'tests', index), test, passed, ...outcome };
    }),
  );
}

function outcomeOf(test: Expectation, judge: Judge): Outcome {
  try {
    const args = typeof test.args === 'string' ? test.args : JSON.stringify(test.args ?? undefined);
    const request = requestOf({ ...test, args, sessionId: test.session_id });
    const { verdict, rule, reason } = judge.check(callOf(request, judge.locations.userHome));
    if (NOT_JUDGED.includes(rule) && test.rule !== rule) throw new GuardError(reason);
    return { decision: verdict, rule, reason };
  } catch (error) {
    return { decision: 'error', rule: undefined, reason: messageOf(error) };
  }
}
