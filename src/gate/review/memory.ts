import * as v from 'valibot';
import type { Call, Caller, Opinion } from '../../core/call.ts';
import { OpinionSchema } from '../../core/call-schema.ts';
import { hashOfValues } from '../../core/digest.ts';
import { clip } from '../../core/text.ts';
import type { WatcherSettings } from '../../policy/parts-schema.ts';
import type { Planted } from '../../screen/instructions/planted.ts';
import type { SecretFinding } from '../../screen/secrets/masker.ts';
import { abridge } from '../../watcher/prompt.ts';
import type { Decision } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { Concealer } from '../secrets/conceal.ts';
import { secretsFor, type Worker } from '../secrets/known.ts';
import { type Section, SessionStore } from '../session-store.ts';

const LATEST_REQUESTS = 4;
const MAX_CALLS = 12;
const MAX_FINDINGS = 10;
const MAX_STANDING = 50;
const REQUEST_LENGTH = 4000;
const LINE_LENGTH = 400;

const schema = v.object({
  requests: v.array(v.string()),
  calls: v.array(v.object({ tool: v.string(), arguments: v.string(), guard: v.string() })),
  findings: v.array(v.string()),
  /** Opinions on calls that were stopped, so that a repeat gets no second throw of the dice. */
  standing: v.array(v.object({ digest: v.string(), opinion: OpinionSchema })),
});

export type Memory = v.InferOutput<typeof schema>;

const SECTION: Section<Memory> = {
  name: 'watcher',
  schema,
  initial: { requests: [], calls: [], findings: [], standing: [] },
};

export function watcherOn({ parts }: Judge, { channel }: Caller): WatcherSettings | undefined {
  const watcher = parts?.watcher;
  const isOn = watcher?.channel?.some((name) => name === channel || name === '*') ?? true;
  return isOn ? watcher : undefined;
}

/** Also under `screen.secrets: false`, which is about what the agent may see, and not a second model. */
export function concealerForWatcher(judge: Judge, worker: Worker): Concealer {
  return new Concealer(secretsFor(judge, worker));
}

/** Nothing, if quotes or backslashes break a secret in a command into pieces that no mask would cover. */
export function shownArgs({ args }: Call, concealer: Concealer): Call['args'] | undefined {
  const shown = concealer.data(args);
  const isInPieces = typeof shown.command === 'string' && concealer.isSecret(shown.command.replace(/['"\\]/g, ''));
  return isInPieces ? undefined : shown;
}

export function recall({ locations }: Judge, caller: Caller): Memory {
  return new SessionStore(locations).read(caller, SECTION);
}

export function standingOpinion(judge: Judge, call: Call): Opinion | undefined {
  const digest = digestOf(call);
  return recall(judge, call).standing.find((each) => each.digest === digest)?.opinion;
}

/** For a person's own words, not for what an agent tells its subagent. The first request of a session always stays. */
export function noteRequest(judge: Judge, caller: Worker, text: string): void {
  if (text.trim() === '') return;
  change(judge, caller, ({ requests, standing }) => {
    const [first = '', ...later] = [
      ...requests,
      abridge(concealerForWatcher(judge, caller).text(text), REQUEST_LENGTH),
    ];
    return {
      requests: [first, ...later.slice(-LATEST_REQUESTS)],
      // The user may have asked for just what the Watcher objected to.
      standing: standing.filter(({ opinion }) => opinion.verdict === 'allow'),
    };
  });
}

export function noteForWatcher(judge: Judge, call: Call, { verdict, rule }: Decision): void {
  change(judge, call, ({ calls, standing }) => {
    const { opinion } = call;
    const digest = digestOf(call);
    const concealer = concealerForWatcher(judge, call);
    const noted = {
      tool: clip(concealer.text(call.tool), LINE_LENGTH),
      arguments: summaryOf(call, concealer, LINE_LENGTH),
      guard: clip(`${verdict} (${rule})`, LINE_LENGTH),
    };
    const stands = verdict !== 'allow' && opinion && !opinion.failed ? [{ digest, opinion }] : [];
    return {
      calls: [...calls, noted].slice(-MAX_CALLS),
      standing: [...standing.filter((each) => each.digest !== digest), ...stands].slice(-MAX_STANDING),
    };
  });
}

/** What screening found in a result. Planted text is not quoted, or it would address the Watcher too. */
export function noteFindings(
  judge: Judge,
  call: Call,
  secrets: readonly SecretFinding[],
  planted: readonly Planted[],
): void {
  const found = [
    ...secrets.map(({ name }) => `secret ${name}`),
    ...planted.map(({ kind }) => `planted instruction (${kind})`),
  ];
  if (found.length === 0) return;
  change(judge, call, ({ findings }) => {
    const source = summaryOf(call, concealerForWatcher(judge, call), LINE_LENGTH / 2);
    const line = clip(`the result of ${call.tool} ${source} held: ${[...new Set(found)].join(', ')}`, 2 * LINE_LENGTH);
    return { findings: [...findings.filter((each) => each !== line), line].slice(-MAX_FINDINGS) };
  });
}

function change(judge: Judge, caller: Caller, changed: (memory: Memory) => Partial<Memory>): void {
  if (watcherOn(judge, caller))
    new SessionStore(judge.locations).update(caller, SECTION, (memory) => ({ ...memory, ...changed(memory) }));
}

function summaryOf(call: Call, concealer: Concealer, length: number): string {
  return abridge(JSON.stringify(shownArgs(call, concealer) ?? 'withheld'), length);
}

function digestOf({ tool, args, cwd, user }: Call): string {
  return hashOfValues(tool, args, cwd, user);
}
