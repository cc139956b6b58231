// Records what really happened, for the checks to go by. With a check off, nothing is recorded for it.
import { randomUUID } from 'node:crypto';
import { analyse } from '../../analysis/analyse.ts';
import type { Access } from '../../core/access.ts';
import type { Call, Caller } from '../../core/call.ts';
import { isBackground } from '../../core/call.ts';
import { digestOf } from '../../core/digest.ts';
import type { Decision } from '../decision.ts';
import type { Rulebook } from '../rulebook.ts';
import { ALL_SESSIONS, SessionStore } from '../session-store.ts';
import { filesLearnt } from './overwrites.ts';
import {
  KNOWN_FILES,
  MAX_KNOWN_FILES,
  MAX_TESTED_TREES,
  MAX_TURNS,
  TESTED_TREES,
  TURNS,
  today,
  turnOf,
  USAGE,
} from './records.ts';
import { analyserFor, commandsIn, ShellParts } from './shell-parts.ts';
import { isTestRun } from './test-commands.ts';
import { TestFlow } from './test-flow.ts';
import { REMOTE_TREE, repositoryOf, stateOfTree } from './working-tree.ts';

/** How a call that ran has ended. */
export interface Outcome {
  /** A command's exit status. */
  readonly exitCode?: number | undefined;
  /** The tool gave an error instead of a result. */
  readonly failed?: boolean | undefined;
}

/** Counts a call that is let through. */
export function noteCall(rulebook: Rulebook, call: Call, { verdict, findings }: Decision): void {
  if (verdict !== 'allow' || findings.length === 0 || rulebook.parts?.checks?.callsPerTurn === undefined) return;
  new SessionStore(rulebook.locations).update(call, TURNS, (turns) => {
    const turn = turnOf(call, turns);
    if (turn === undefined) return turns;
    return [...turns.filter((other) => other !== turn), { ...turn, calls: turn.calls + 1 }].slice(-MAX_TURNS);
  });
}

/** Starts a new count, for a host whose calls name no turn. */
export function noteTurn(rulebook: Rulebook, caller: Caller): void {
  if (rulebook.parts?.checks?.callsPerTurn === undefined) return;
  new SessionStore(rulebook.locations).update(caller, TURNS, () => [{ id: randomUUID(), calls: 0 }]);
}

/** For each call that ran, as it was decided. Never throws. */
export function noteResult(rulebook: Rulebook, call: Call, outcome: Outcome): void {
  const { checks } = rulebook.parts ?? {};
  if (!checks?.readBeforeWrite && !checks?.testBeforeCommit) return;
  unlessBroken(() => {
    const accesses = analyse(call, rulebook.locations, rulebook.parts, true);
    // A command that fails has often shown or written its files all the same.
    const hasRun = !isBackground(call.args) && (!outcome.failed || (outcome.exitCode ?? 0) > 0);
    if (checks.readBeforeWrite && hasRun) noteFiles(rulebook, call, accesses);
    if (checks.testBeforeCommit) noteTests(rulebook, call, accesses, hasRun && outcome.exitCode === 0);
  });
}

/** The input and output tokens of one request to a model. Never throws. */
export function noteTokens(rulebook: Rulebook, count: number): void {
  if (rulebook.parts?.checks?.dailyTokens === undefined || !Number.isFinite(count) || count <= 0) return;
  const day = today();
  unlessBroken(() =>
    new SessionStore(rulebook.locations).update(ALL_SESSIONS, USAGE, (usage) => ({
      day,
      tokens: (usage.day === day ? usage.tokens : 0) + Math.round(count),
    })),
  );
}

function noteFiles({ locations }: Rulebook, call: Call, accesses: readonly Access[]): void {
  const learnt = filesLearnt(call, accesses).map(digestOf);
  if (learnt.length > 0)
    new SessionStore(locations).update(call, KNOWN_FILES, (known) => latest(known, learnt, MAX_KNOWN_FILES));
}

function noteTests(rulebook: Rulebook, call: Call, accesses: readonly Access[], hasSucceeded: boolean): void {
  const store = new SessionStore(rulebook.locations);
  const forget = (state: string | undefined): unknown =>
    store.update(call, TESTED_TREES, (passed) => passed.filter((each) => each !== state));
  if (call.remote && accesses.some(({ action, denialsOnly }) => !denialsOnly && /^(?:write|patch)$/.test(action)))
    forget(REMOTE_TREE);

  const runs = commandsIn(accesses).filter(isTestRun);
  for (const root of new Set(runs.map((run) => repositoryOf(run, call)))) {
    const state = stateOfTree(root, call, rulebook.locations.userHome);
    const parts = new ShellParts(String(call.args.command), analyserFor(call, rulebook));
    if (!hasSucceeded) forget(state);
    else if (state && new TestFlow(parts, root, false).succeedsTested)
      store.update(call, TESTED_TREES, (passed) => latest(passed, [state], MAX_TESTED_TREES));
  }
}

function latest(older: readonly string[], added: readonly string[], limit: number): string[] {
  const fresh = new Set(added);
  return [...older.filter((each) => !fresh.has(each)), ...fresh].slice(-limit);
}

/** The call has run, so there is nothing left to stop. A damaged record denies the next call that needs it. */
function unlessBroken(note: () => void): void {
  try {
    note();
  } catch {}
}
