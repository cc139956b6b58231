// One request to the endpoint that the policy names. This is the only place where the Watcher connects.
import type { Opinion } from '../core/call.ts';
import { messageOf } from '../core/errors.ts';
import { opinionIn } from './answer.ts';
import type { Message } from './prompt.ts';

/** Plain JSON, so that a host can hand it to another process. */
export interface Review {
  readonly url: string;
  readonly model: string;
  /** The name of the variable that holds the key. */
  readonly keyName: string | undefined;
  readonly timeoutMs: number;
  readonly messages: readonly Message[];
}

const MAX_BODY_BYTES = 256 * 1024;

/** Never rejects: whatever goes wrong ends in `confirm`. */
export async function consult(review: Review, apiKey: string | undefined): Promise<Opinion> {
  const key = review.keyName && apiKey?.trim();
  if (review.keyName && !key) return failure(`its key, ${review.keyName}, is not set`);
  const withoutKey = (text: string): string => (key ? text.replaceAll(key, '…') : text);
  const signal = AbortSignal.timeout(review.timeoutMs);
  try {
    const opinion = await request(review, key, signal);
    return { ...opinion, reason: withoutKey(opinion.reason) };
  } catch (error) {
    if (signal.aborted) return failure(`it gave no answer in ${review.timeoutMs / 1000} s`);
    const cause = error instanceof Error && error.cause ? error.cause : error;
    return failure(`it could not be reached (${withoutKey(messageOf(cause)) || 'no connection'})`);
  }
}

async function request(
  { url, model, messages }: Review,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Opinion> {
  const response = await fetch(completionsUrl(url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) },
    // Nothing more, since each further parameter is refused by some model.
    body: JSON.stringify({ model, messages, stream: false }),
    // A redirect would take the call to an address that the user did not name.
    redirect: 'manual',
    signal,
  });
  if (!response.ok) {
    await response.body?.cancel();
    const isRedirect = response.status < 400;
    return failure(`it answered HTTP ${response.status}${isRedirect ? ', and redirects are not followed' : ''}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return failure(`its answer is larger than ${MAX_BODY_BYTES / 1024} KB`);
    chunks.push(chunk);
  }
  return opinionIn(new TextDecoder().decode(Buffer.concat(chunks))) ?? failure('its answer is not a verdict');
}

function completionsUrl(base: string): URL {
  const url = new URL(base);
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '/chat/completions');
  return url;
}

function failure(reason: string): Opinion {
  return { verdict: 'confirm', reason, failed: true };
}
