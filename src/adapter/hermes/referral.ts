import { join } from 'node:path';
import type { Call } from '../../core/call.ts';
import type { Judge } from '../../gate/judge.ts';
import { reviewFor } from '../../gate/review/review.ts';
import type { Referral } from './wire.ts';

/** The reviewer's bundle lies beside the child's. */
export function referralOf(call: Call, judge: Judge): Referral | undefined {
  const review = reviewFor(judge, call);
  return review && { verdict: 'review', command: [process.execPath, join(__dirname, 'reviewer.cjs')], review };
}
