import type { Call } from '../../../core/call.ts';
import type { Gate } from '../../../gate/gate.ts';
import type { Asker } from '../../../sandbox/trial/rulings.ts';
import type { Answer } from '../shared/elicitation.ts';

/** One tool call, while it is being served. */
export interface Visit extends Asker {
  readonly protect: readonly string[];
  readonly gate: Gate;
  /** Under the name that hosts and the policy know the tool by. */
  readonly call: Call;
  /** The folders that the answer draws on. Their secrets are masked in it too. */
  readonly folders: Set<string>;
  /** Puts a question to the person at the client, if there is a way to. */
  readonly ask: (question: string) => Promise<Answer>;
  /** Aborts when the client cancels the call or goes away. */
  readonly signal: AbortSignal;
}

/** Ends a call with Guard's own words to the agent. What they quote has been screened already. */
export class Stop extends Error {}
