// The screens that a call passes after the policy. They change nothing, so a dry run passes them too.
// A cold check loads a screen's file only when it first `applies`, so import nothing but functions here.
import type { Access } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import type { Policy, PolicyParts } from '../policy/policy.ts';
import { checkObjections } from './checks/checks.ts';
import type { Finding } from './decision.ts';
import type { Judge } from './judge.ts';
import { lookalikeObjections } from './lookalike-hosts.ts';
import type { Objection } from './objection.ts';
import { watcherObjections } from './review/objection.ts';
import { objectToMaskWrites } from './secrets/mask-writes.ts';
import { objectToSending } from './secrets/sending.ts';
import { maySend, mayWriteMask } from './secrets/suspects.ts';
import { screenTaint } from './taint.ts';

/** A call that the policy has not denied for good, with the policy's verdict on each access. */
export interface Screening {
  readonly call: Call;
  /** All that analysis found, with the guesses that have no finding unless they are denied. */
  readonly accesses: readonly Access[];
  readonly findings: readonly Finding[];
  readonly policy: Policy;
  readonly judge: Judge;
}

/** What it throws denies the call. */
export type Screen = (screening: Screening) => readonly Objection[];

interface Entry {
  readonly applies: (parts: PolicyParts, screening: Screening) => boolean;
  readonly screen: Screen;
}

const SCREENS: readonly Entry[] = [
  {
    applies: ({ screen }, { accesses }) => screen.lookalikeHosts && accesses.some(({ type }) => type === 'network'),
    screen: lookalikeObjections,
  },
  { applies: ({ screen }, screening) => screen.secrets && maySend(screening), screen: objectToSending },
  { applies: ({ screen }, screening) => screen.secrets && mayWriteMask(screening), screen: objectToMaskWrites },
  { applies: ({ screen }) => screen.instructions === 'confirm', screen: screenTaint },
  { applies: ({ checks }) => checks !== undefined, screen: checkObjections },
  { applies: (_, { call }) => call.opinion !== undefined, screen: watcherObjections },
];

export function objectionsTo(screening: Screening): Objection[] {
  return SCREENS.flatMap(({ applies, screen }) =>
    applies(screening.policy.parts, screening) ? screen(screening) : [],
  );
}
