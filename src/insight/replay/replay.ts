import { readLog } from '../../audit/read.ts';
import { VERDICTS, type Verdict } from '../../core/access.ts';
import type { Locations } from '../../core/locations.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import { watchPolicy } from '../../policy/load.ts';
import { loadCandidate } from './candidate.ts';
import { callKey, callText, type Outcome, PastCall } from './past-call.ts';

/** Past decisions on the same call that the policy would change. */
export interface Change {
  readonly was: Verdict;
  readonly was_rule: string;
  readonly now: Verdict;
  readonly now_rule: string;
  readonly channel: string;
  readonly user: string | undefined;
  readonly tool: string;
  readonly call: string;
  readonly cwd: string | undefined;
  readonly count: number;
  readonly last_time: string;
}

export interface Replay {
  readonly decisions: number;
  readonly changed: number;
  /** Decisions about which the log holds too little. */
  readonly not_replayed: number;
  /** Code, and command lines that the log does not keep: judged by their logged accesses alone. */
  readonly partly_replayed: number;
  readonly unreadable_lines: number;
  /** The newly allowed come first, then other loosenings; within each, the most frequent. */
  readonly changes: readonly Change[];
}

const MAX_REMEMBERED_CALLS = 10_000;
const RUNS_CODE = ['terminal', 'execute_code', 'process', 'process_manage'];

/** Which logged decisions the policy in `file` would change. */
export function replay(file: string, locations: Locations): Replay {
  const candidate = loadCandidate(file, locations);
  const loaded = watchPolicy(locations).current;
  const inForce = loaded instanceof FileProblems ? candidate : loaded;
  const counts = { decisions: 0, changed: 0, not_replayed: 0, partly_replayed: 0, unreadable_lines: 0 };
  const outcomes = new Map<string, Outcome | undefined>();
  const changes = new Map<string, Change>();

  for (const entry of readLog(locations.log, () => counts.unreadable_lines++)) {
    if (entry.event !== 'decision') continue;
    counts.decisions++;
    const key = callKey(entry);
    if (outcomes.size >= MAX_REMEMBERED_CALLS) outcomes.clear();
    if (!outcomes.has(key)) outcomes.set(key, new PastCall(entry, inForce, locations).under(candidate));
    const outcome = outcomes.get(key);
    if (outcome === undefined) counts.not_replayed++;
    else if (!entry.shell && entry.accesses.length > 0 && RUNS_CODE.includes(entry.tool)) counts.partly_replayed++;
    if (outcome === undefined || outcome.verdict === entry.decision) continue;

    counts.changed++;
    const { decision: was, rule, channel, user, tool, cwd, time } = entry;
    const verdicts = { was, was_rule: rule, now: outcome.verdict, now_rule: outcome.rule };
    const count = (changes.get(key)?.count ?? 0) + 1;
    changes.set(key, { ...verdicts, channel, user, tool, call: callText(entry), cwd, count, last_time: time });
  }
  return { ...counts, changes: [...changes.values()].sort((a, b) => rank(a) - rank(b) || b.count - a.count) };
}

/** By the new verdict, and then the stricter the old one, the sooner. */
function rank({ was, now }: Change): number {
  return VERDICTS.length * VERDICTS.indexOf(now) - VERDICTS.indexOf(was);
}
