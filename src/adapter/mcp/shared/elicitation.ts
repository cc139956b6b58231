// Puts a yes-or-no question to the person at an MCP client.
import type { ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import * as v from 'valibot';
import { isRecord } from '../../../core/text.ts';

/** Sends `elicitation/create`, and resolves to its result. */
export type Elicit = (params: ElicitRequestFormParams) => Promise<unknown>;

/** `unanswered`: the client cannot ask, it failed, or the person closed the question. */
export type Answer = 'approved' | 'rejected' | 'unanswered';

/** How long a question stays open. */
export const ANSWER_TIMEOUT_MS = 5 * 60_000;

const Result = v.object({
  action: v.picklist(['accept', 'decline', 'cancel']),
  content: v.nullish(v.object({ approve: v.optional(v.boolean()) })),
});

const FORM: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  properties: { approve: { type: 'boolean', title: 'Allow this call once', default: false } },
  required: ['approve'],
};

/** Never throws. Only a ticked box approves: a client that accepts forms unseen sends none, or the default. */
export async function askThroughElicitation(capabilities: unknown, elicit: Elicit, message: string): Promise<Answer> {
  if (!showsForms(capabilities)) return 'unanswered';
  try {
    const { action, content } = v.parse(Result, await elicit({ message, requestedSchema: FORM }));
    if (action === 'decline') return 'rejected';
    return action === 'accept' && content?.approve === true ? 'approved' : 'unanswered';
  } catch {
    return 'unanswered';
  }
}

/** A capability that names no mode means forms. */
function showsForms(capabilities: unknown): boolean {
  const modes = isRecord(capabilities) ? capabilities.elicitation : undefined;
  return isRecord(modes) && (modes.form !== undefined || modes.url === undefined);
}
