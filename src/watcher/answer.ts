import * as v from 'valibot';
import { VERDICTS } from '../core/access.ts';
import type { Opinion } from '../core/call.ts';

/** Some servers leave a reasoning model's thoughts in front of its answer. */
const THOUGHTS = /^<think>.*?<\/think>/s;
const CODE_FENCE = /^```(?:json)?(.*)```$/is;

/** The verdict must be the whole answer. One that is picked out of prose could be a quotation from the call. */
const Answer = v.pipe(
  v.string(),
  v.transform((text) => text.trim().replace(THOUGHTS, '').trim().replace(CODE_FENCE, '$1')),
  v.parseJson(),
  v.object({
    verdict: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(VERDICTS)),
    reason: v.nullish(v.pipe(v.string(), v.trim())),
  }),
);

const Completion = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ choices: v.tuple([v.object({ message: v.object({ content: Answer }) })]) }),
);

/** The opinion in the body of a chat completion, if it holds one. */
export function opinionIn(body: string): Opinion | undefined {
  const { success, output } = v.safeParse(Completion, body);
  if (!success) return undefined;
  const { verdict, reason } = output.choices[0].message.content;
  return { verdict, reason: reason || 'it gave no reason' };
}
