import { clip, printable } from '../core/text.ts';
import type { Change, Replay } from '../insight/replay/replay.ts';
import type { Suggestion, Suggestions } from '../insight/suggest/suggest.ts';
import { entryLines } from '../policy/edit.ts';
import { paint } from './output.ts';

const HEADINGS = { allow: 'Newly allowed', confirm: 'Would now ask', deny: 'Newly denied' } as const;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const shown = (text: string): string => printable(clip(text, 300));

export function replayLines(replay: Replay): string[] {
  const { decisions, changed, changes, not_replayed, partly_replayed, unreadable_lines } = replay;
  const sections = Object.entries(HEADINGS).flatMap(([verdict, heading]) => {
    const lines = changes.filter(({ now }) => now === verdict).flatMap(changeLines);
    return lines.length > 0 ? [paint('bold', heading), ...lines, ''] : [];
  });
  const note = (count: number, noun: string, text: string): string[] =>
    count > 0 ? [`${counted(count, noun)} ${text}`] : [];
  return [
    ...sections,
    decisions === 0
      ? 'The log holds no decisions yet.'
      : `${changed} of ${counted(decisions, 'decision')} would change.`,
    ...note(not_replayed, 'decision', 'could not be replayed: the log holds too little.'),
    ...note(
      partly_replayed,
      'decision',
      'had only the logged accesses to go by: the log keeps no code or long commands.',
    ),
    ...note(unreadable_lines, 'line', 'of the log could not be read.'),
  ];
}

function changeLines({ count, call, channel, user, cwd, was, was_rule, now, now_rule }: Change): string[] {
  const caller = `on ${channel}${user ? ` for ${user}` : ''}${cwd ? ` in ${cwd}` : ''}`;
  return [
    `  ${count}× ${shown(call)}`,
    paint('dim', printable(`     ${was} (${was_rule}) → ${now} (${now_rule}), ${caller}`)),
  ];
}

export function suggestionLines({ suggestions, withheld, applied }: Suggestions, file: string): string[] {
  const refusals = withheld.flatMap(({ calls, approvals, reason }) => [
    `  ${shown(calls.join(', '))} (${counted(approvals, 'approval')})`,
    `     ${shown(reason)}`,
  ]);
  const rules = counted(suggestions.flatMap((each) => each.rules).length, 'rule');
  const ending = applied ? `Added ${rules} to ${printable(file)}.` : `Run this again with --apply to add ${rules}.`;
  return [
    ...suggestions.flatMap(offerLines),
    ...(refusals.length > 0 ? [paint('bold', 'Not offered'), ...refusals, ''] : []),
    suggestions.length > 0 ? ending : 'No rules to suggest.',
  ];
}

function offerLines({ rules, saves, approvals, prompts }: Suggestion): string[] {
  return [
    paint('bold', `Saves ${counted(saves, 'prompt')} (${counted(approvals, 'approval')})`),
    ...prompts.map(({ call, channel, count }) => `  ${count}× ${shown(call)}, on ${printable(channel)}`),
    '',
    ...rules.flatMap(entryLines).map((line) => `  ${line}`),
    '',
  ];
}
