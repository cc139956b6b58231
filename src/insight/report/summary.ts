import { accessText, foundText } from '../../audit/describe.ts';
import type { DecisionEntry } from '../../audit/entry.ts';
import { compileFilter, type LogFilter } from '../../audit/filter.ts';
import { readLog } from '../../audit/read.ts';
import type { Locations } from '../../core/locations.ts';
import { type Ranked, Ranking } from './ranking.ts';
import { type Counts, countsAt, noCounts, slotOf, type Timeline, timelineOf, totalOf } from './timeline.ts';

export const RANKING_NAMES = [
  'asking_rules',
  'asking_commands',
  'asking_targets',
  'denying_rules',
  'denied',
  'answers',
  'masked',
  'marked',
] as const;
export type RankingName = (typeof RANKING_NAMES)[number];

/** What `guard report --json` prints. */
export interface Summary {
  /** The times of the first and the last decision. */
  readonly first: string | null;
  readonly last: string | null;
  readonly decisions: Counts;
  readonly approved: number;
  readonly rejected: number;
  readonly channels: readonly (Counts & { readonly channel: string })[];
  readonly timeline: Timeline;
  readonly top: Readonly<Record<RankingName, readonly Ranked[]>>;
  /** The counts under `top` may be too low. */
  readonly approximate: boolean;
  readonly unreadable_lines: number;
}

type Rankings = Record<RankingName, Ranking>;

/** The calls with which `guard doctor` proves a denial are no agent's. */
const DOCTOR_SESSION = 'guard-doctor';

/** One pass over the log. */
export function summarise(filter: LogFilter, { log, userHome }: Locations): Summary {
  const matches = compileFilter(filter, userHome);
  const [decisions, answers] = [noCounts(), { approve: 0, reject: 0 }];
  const [channels, slots] = [new Map<string, Counts>(), new Map<number, Counts>()];
  const rankings = forEachRanking(() => new Ranking());
  let [first, last, unreadable] = [Infinity, -Infinity, 0];

  for (const entry of readLog(log, () => unreadable++)) {
    if (!matches(entry)) continue;
    if (entry.event === 'decision') {
      if (entry.session_id === DOCTOR_SESSION) continue;
      const time = Date.parse(entry.time);
      [first, last] = [Math.min(first, time), Math.max(last, time)];
      for (const counts of [decisions, countsAt(channels, entry.channel), countsAt(slots, slotOf(time))])
        counts[entry.decision]++;
      if (entry.decision !== 'allow') rankStop(entry, rankings);
    } else if (entry.event === 'approve' || entry.event === 'reject') {
      answers[entry.event]++;
      rankings.answers.add([`${entry.event === 'approve' ? 'approved' : 'rejected'} by ${entry.by}`]);
    } else if (entry.event === 'screen') {
      rankings.masked.add(entry.secrets.map(foundText));
      rankings.marked.add(entry.instructions.map(({ kind }) => `${kind} from ${entry.tool}`));
    }
  }

  return {
    first: slots.size > 0 ? new Date(first).toISOString() : null,
    last: slots.size > 0 ? new Date(last).toISOString() : null,
    decisions,
    approved: answers.approve,
    rejected: answers.reject,
    channels: Array.from(channels, ([channel, counts]) => ({ channel, ...counts })).sort(
      (a, b) => totalOf(b) - totalOf(a),
    ),
    timeline: timelineOf(slots, first, last),
    top: forEachRanking((name) => rankings[name].top()),
    approximate: Object.values(rankings).some(({ hasForgotten }) => hasForgotten),
    unreadable_lines: unreadable,
  };
}

function rankStop({ decision, rule, tool, accesses }: DecisionEntry, rankings: Rankings): void {
  const stopped = accesses.filter((access) => access.decision === decision);
  const rules = [rule, ...stopped.map((access) => access.rule)];
  if (decision === 'deny') {
    rankings.denying_rules.add(rules);
    rankings.denied.add(stopped.length > 0 ? stopped.map(accessText) : [`tool ${tool}`]);
    return;
  }
  // A command that is allowed itself can still ask, for a file or a host that it names.
  const asking = stopped.some(({ command }) => command) ? stopped : accesses;
  rankings.asking_rules.add(rules);
  rankings.asking_commands.add(asking.flatMap(({ command }) => command ?? []));
  rankings.asking_targets.add(stopped.filter(({ command }) => !command).map(accessText));
}

function forEachRanking<Value>(make: (name: RankingName) => Value): Record<RankingName, Value> {
  // `fromEntries` forgets which keys it was given.
  return Object.fromEntries(RANKING_NAMES.map((name) => [name, make(name)])) as Record<RankingName, Value>;
}
