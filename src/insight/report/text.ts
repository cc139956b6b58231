import { localTime } from '../../audit/time.ts';
import { VERDICTS } from '../../core/access.ts';
import { printable } from '../../core/text.ts';
import { RANKING_NAMES, type RankingName, type Summary } from './summary.ts';
import { type Counts, totalOf } from './timeline.ts';

export const TITLES: Readonly<Record<RankingName, string>> = {
  asking_rules: 'Rules that ask most',
  asking_commands: 'Commands that ask most',
  asking_targets: 'Files, hosts and tools that ask most',
  denying_rules: 'Rules that deny most',
  denied: 'Denied most',
  answers: 'Who answered',
  masked: 'Secrets masked most',
  marked: 'Planted instructions marked most',
};

export function figure(count: number): string {
  return count.toLocaleString('en');
}

export function share(count: number, counts: Counts): string {
  return `${((100 * count) / (totalOf(counts) || 1)).toFixed(1)}%`;
}

export function countsText(counts: Counts): string {
  return VERDICTS.map((verdict) => `${figure(counts[verdict])} ${verdict}`).join(', ');
}

export function headline({ first, last, decisions }: Summary): string {
  if (first === null || last === null) return 'No decisions.';
  const total = totalOf(decisions);
  return `${figure(total)} ${total === 1 ? 'decision' : 'decisions'} from ${localTime(first)} to ${localTime(last)}`;
}

export function caveats({ approximate, unreadable_lines }: Summary): string[] {
  return [
    ...(approximate ? ['There were too many different names to count them all, so ranked counts may be too low.'] : []),
    ...(unreadable_lines > 0 ? [`Lines of the log that could not be read: ${figure(unreadable_lines)}.`] : []),
  ];
}

/** The summary for a terminal. */
export function summaryLines(summary: Summary, emphasise: (title: string) => string): string[] {
  const { decisions, channels, top } = summary;
  const width = Math.max(figure(totalOf(decisions)).length, figure(summary.approved + summary.rejected).length);
  const row = (count: number, text: string): string => `  ${figure(count).padStart(width)}  ${printable(text)}`;
  const section = (title: string, rows: string[]): string[] => (rows.length > 0 ? ['', emphasise(title), ...rows] : []);
  const verdicts = VERDICTS.map((verdict) =>
    row(decisions[verdict], `${verdict} (${share(decisions[verdict], decisions)})`),
  );
  return [
    emphasise(headline(summary)),
    ...(totalOf(decisions) > 0 ? verdicts : []),
    ...section(
      'Channels',
      channels.map((counts) => row(totalOf(counts), `${counts.channel}: ${countsText(counts)}`)),
    ),
    ...RANKING_NAMES.flatMap((key) =>
      section(
        TITLES[key],
        top[key].map(({ count, name }) => row(count, name)),
      ),
    ),
    ...section(
      'Notes',
      caveats(summary).map((caveat) => `  ${caveat}`),
    ),
  ];
}
