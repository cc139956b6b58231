import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Call } from '../core/call.ts';
import { isRunning } from '../core/clock.ts';
import { GuardError } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { withLock } from '../core/lock.ts';
import { replaceFile } from '../core/replace-file.ts';
import { clip, printable } from '../core/text.ts';
import { typableId } from '../core/typable-id.ts';
import {
  isRepeat,
  isSameQuestion,
  PENDING_HOURS,
  type PendingRequest,
  pendingFileSchema,
  type Question,
} from './pending.ts';
import { seal, unseal } from './seal.ts';

const CODE_LENGTH = 5;
const MAX_REQUESTS = 50;
const MAX_REQUEST_LENGTH = 1_000_000;
const MAX_TOTAL_LENGTH = 4_000_000;
const PATIENCE_MS = 1000;
const LIFE_MS = PENDING_HOURS * 3_600_000;

/** The requests that wait for an answer, oldest first. Past its limits the oldest go. */
export class PendingStore {
  readonly #file: string;
  readonly #keyFile: string;

  constructor({ log }: Locations) {
    this.#file = join(dirname(log), 'pending.json');
    this.#keyFile = join(dirname(log), 'pending.key');
  }

  list(): PendingRequest[] {
    // The file is not flushed to disk, so a power cut can leave it empty.
    const text = existsSync(this.#file) ? readFileSync(this.#file, 'utf8') : '';
    if (text === '') return [];
    const { success, output } = v.safeParse(pendingFileSchema, text);
    if (!success) throw new GuardError(`${printable(this.#file)} is damaged, or is a newer Guard's; delete it`);
    return output.requests.filter(({ expires_at }) => isRunning(Date.parse(expires_at), LIFE_MS));
  }

  get(code: string): PendingRequest {
    return find(this.list(), code);
  }

  /** The call as it was made, secrets included. */
  callOf({ code, call, sealed_args }: PendingRequest): Call {
    try {
      return sealed_args === undefined ? call : { ...call, args: JSON.parse(unseal(sealed_args, this.#keyFile)) };
    } catch {
      throw new GuardError(printable(`${this.#keyFile} no longer opens request ${code}; have the agent ask again`));
    }
  }

  /**
   * A repeat keeps its code. One that measures differently gets a new code, so a code means what was first shown.
   * `realArgs` are the call's arguments before they were masked.
   */
  add(question: Question, realArgs = question.call.args): PendingRequest {
    if (JSON.stringify(question).length > MAX_REQUEST_LENGTH) throw new GuardError('the call is too large to keep');
    const real = JSON.stringify(realArgs);
    const isMasked = real !== JSON.stringify(question.call.args);
    return this.#locked((requests) => {
      const earlier = requests.find((each) => isSameQuestion(each, question));
      const request = {
        code: earlier?.code ?? freeCode(requests),
        ...question,
        ...(isMasked && { sealed_args: seal(real, this.#keyFile) }),
        count: (earlier?.count ?? 0) + 1,
        created_at: earlier?.created_at ?? new Date().toISOString(),
        expires_at: new Date(Date.now() + LIFE_MS).toISOString(),
      };
      this.#save([...requests.filter((each) => !isRepeat(each, question)), request]);
      return request;
    });
  }

  /** Only one answer to a request can win. If `answer` throws, the request stays. */
  settle<Result>(code: string, answer: () => Result): Result {
    return this.#locked((requests) => {
      const request = find(requests, code);
      const result = answer();
      this.#save(requests.filter((each) => each !== request));
      return result;
    });
  }

  /** A grant for a session that is over would be of no use, as after a one-shot run. */
  endSession(sessionId: string): void {
    const isOver = ({ call }: PendingRequest): boolean => call.sessionId === sessionId && !call.oneShot;
    if (!this.list().some(isOver)) return;
    this.#locked((requests) =>
      this.#save(requests.map((each) => (isOver(each) ? { ...each, call: { ...each.call, oneShot: true } } : each))),
    );
  }

  #locked<Result>(change: (requests: PendingRequest[]) => Result): Result {
    return withLock(this.#file, PATIENCE_MS, () => change(this.list()));
  }

  #save(requests: readonly PendingRequest[]): void {
    const kept = requests.slice(-MAX_REQUESTS);
    const text = JSON.stringify({ version: 1, requests: kept });
    if (text.length > MAX_TOTAL_LENGTH) this.#save(kept.slice(1));
    else replaceFile(this.#file, text, { mode: 0o600, fsync: false });
  }
}

function find(requests: readonly PendingRequest[], code: string): PendingRequest {
  const request = requests.find((each) => each.code === code.trim().toLowerCase());
  if (request) return request;
  throw new GuardError(
    `no request has the code ${printable(clip(code, 40))}: it may have been answered, been replaced or expired`,
  );
}

function freeCode(requests: readonly PendingRequest[]): string {
  const code = typableId(CODE_LENGTH);
  return requests.some((each) => each.code === code) ? freeCode(requests) : code;
}
