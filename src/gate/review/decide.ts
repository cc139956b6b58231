import type { Call } from '../../core/call.ts';
import type { Decision } from '../decision.ts';
import type { Gate } from '../gate.ts';
import { reviewFor } from './review.ts';

/** Consults the Watcher where it has a say, and then decides. For a host that can wait. */
export async function decideWithReview(gate: Gate, call: Call, env = process.env): Promise<Decision> {
  const review = reviewFor(gate, call);
  if (review === undefined) return gate.decide(call);
  const { consult } = await import('../../watcher/consult.ts');
  return gate.decide({ ...call, opinion: await consult(review, review.keyName && env[review.keyName]) });
}
