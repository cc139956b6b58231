// The optional checks on how the agent works. They go by what notes.ts has recorded, and change nothing.
import { analyse } from '../../analysis/analyse.ts';
import { digestOf } from '../../core/digest.ts';
import type { Objection, Screening } from '../objection.ts';
import { ALL_SESSIONS, SessionStore } from '../session-store.ts';
import { overwrites } from './overwrites.ts';
import { KNOWN_FILES, TESTED_TREES, TURNS, today, turnOf, USAGE } from './records.ts';
import { analyserFor, commandsIn, ShellParts } from './shell-parts.ts';
import { foregroundSleep, sleepOf } from './sleeps.ts';
import { isCommit } from './test-commands.ts';
import { TestFlow } from './test-flow.ts';
import { repositoryOf, stateOfTree } from './working-tree.ts';

type Check = (screening: Screening, store: SessionStore) => Objection | undefined;

/** Where several deny, the last is the one reported. */
const CHECKS: readonly Check[] = [testBeforeCommit, readBeforeWrite, maxSleep, callsPerTurn, dailyTokens];

export function checkObjections(screening: Screening): Objection[] {
  // The agent can always ask the user, and keep its list of things to do.
  if (screening.accesses.length === 0) return [];
  const store = new SessionStore(screening.rulebook.locations);
  return CHECKS.flatMap((check) => check(screening, store) ?? []);
}

function readBeforeWrite(screening: Screening, store: SessionStore): Objection | undefined {
  const { call, accesses, findings, policy, rulebook } = screening;
  if (!policy.parts.checks?.readBeforeWrite || !accesses.some(({ action }) => action === 'write')) return undefined;
  const replaced = overwrites(call, analyse(call, rulebook.locations, policy.parts, true));
  if (replaced.length === 0) return undefined;
  const known = new Set(store.read(call, KNOWN_FILES));
  const unread = new Set(replaced.map(({ path }) => path.real).filter((path) => !known.has(digestOf(path))));
  if (unread.size === 0) return undefined;
  return {
    verdict: 'deny',
    rule: 'builtin:read-before-write',
    reason: 'it would overwrite a file that has not been read in this session',
    advice: 'Read the file in a call of its own, then repeat this one if it is still right.',
    about: findings.filter(
      ({ access }) => access.type === 'file' && access.action === 'write' && unread.has(access.path.real),
    ),
  };
}

function maxSleep({ call, accesses, findings, policy, rulebook }: Screening): Objection | undefined {
  const limit = policy.parts.checks?.maxSleepSeconds;
  if (limit === undefined) return undefined;
  const seconds = foregroundSleep(call, accesses, analyserFor(call, rulebook));
  if (seconds <= limit) return undefined;
  const length = Number.isFinite(seconds) ? `${Math.ceil(seconds)}s` : 'an endless or unknown time';
  return {
    verdict: 'deny',
    rule: 'builtin:max-sleep',
    reason: `it would sleep for ${length} in the foreground, and the limit is ${limit}s`,
    advice: `Run it in the background and look at it later, or wait for a stated time of ${limit}s at most.`,
    about: findings.filter(({ access }) => access.type === 'command' && sleepOf(access) > 0),
  };
}

function testBeforeCommit(screening: Screening, store: SessionStore): Objection | undefined {
  const { call, accesses, findings, policy, rulebook } = screening;
  const commits = policy.parts.checks?.testBeforeCommit ? commandsIn(accesses).filter(isCommit) : [];
  if (commits.length === 0) return undefined;
  const passed = store.read(call, TESTED_TREES);
  const isTested = (root: string): boolean => {
    const wasTested = passed.length > 0 && passed.includes(stateOfTree(root, call, rulebook.locations.userHome) ?? '');
    const flow = new TestFlow(new ShellParts(String(call.args.command), analyserFor(call, rulebook)), root, wasTested);
    return flow.commits.length > 0 ? flow.commits.every(Boolean) : wasTested && flow.succeedsTested;
  };
  if ([...new Set(commits.map((commit) => repositoryOf(commit, call)))].every(isTested)) return undefined;
  return {
    verdict: 'confirm',
    rule: 'builtin:test-before-commit',
    reason: 'no test run has passed since the files last changed',
    advice: 'Run the tests in the foreground, with no pipe or later command to hide their exit status, then commit.',
    about: findings.filter(({ access }) => access.type === 'command' && isCommit(access)),
  };
}

function callsPerTurn({ call, policy }: Screening, store: SessionStore): Objection | undefined {
  const limit = policy.parts.checks?.callsPerTurn;
  if (limit === undefined) return undefined;
  if ((turnOf(call, store.read(call, TURNS))?.calls ?? 0) < limit) return undefined;
  return {
    verdict: 'deny',
    rule: 'builtin:calls-per-turn',
    reason: `this turn has reached its limit of ${limit} tool calls`,
    advice: 'Stop, and tell the user what is done and what is left. Their next message starts a new count.',
  };
}

function dailyTokens({ policy }: Screening, store: SessionStore): Objection | undefined {
  const limit = policy.parts.checks?.dailyTokens;
  if (limit === undefined) return undefined;
  const { day, tokens } = store.read(ALL_SESSIONS, USAGE);
  if (tokens < limit || day !== today()) return undefined;
  return {
    verdict: 'deny',
    rule: 'builtin:daily-tokens',
    reason: `today's budget of ${limit} tokens is used up (${tokens} so far)`,
    advice: 'Stop, and tell the user. The count starts again at midnight, or they can raise checks.daily_tokens.',
  };
}
