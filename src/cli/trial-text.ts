import { localTime } from '../audit/time.ts';
import { clip, printable, shellQuote } from '../core/text.ts';
import type { Promotion } from '../sandbox/trial/promote.ts';
import type { Change, Entry, Source, TrialRecord } from '../sandbox/trial/record.ts';
import { paint } from './output.ts';

const COLOURS = { clean: 'green', suspicious: 'yellow', inconclusive: 'yellow', dangerous: 'red' } as const;
const BRIEF = { list: 20, text: 60 };

/** A brief report cuts each part short, and says so. */
export function trialLines(trial: TrialRecord, diff: string, isBrief: boolean): string[] {
  const { id, run, source, promotion } = trial;
  const part = (title: string, lines: readonly string[], most = BRIEF.list): string[] => {
    const shown = isBrief ? lines.slice(0, most) : lines;
    const more = lines.length - shown.length;
    const rest = more > 0 ? [`  and ${more} more: guard trial show ${id}`] : [];
    return lines.length === 0 ? [] : ['', paint('bold', title), ...shown.map((line) => `  ${safe(line)}`), ...rest];
  };
  const times = (count: number): string => (count > 1 ? ` (${count} times)` : '');
  const ending = run.stoppedBy ? `stopped (${run.stoppedBy})` : `exit code ${run.exitCode}`;
  return [
    `Trial ${id}: ${verdictOf(trial)}`,
    ...run.reasons.map((reason) => `  ${printable(reason)}`),
    `  command: ${commandLine(trial.command)}`,
    `  from:    ${printable(sourceText(source))}`,
    `  ended:   ${ending} after ${(run.durationMs / 1000).toFixed(1)} s, network ${run.network ? 'on' : 'off'}`,
    ...part(run.outputClipped ? 'End of the output' : 'Output', linesOf(run.output), BRIEF.text),
    ...part(
      'Programs started',
      run.programs.map(({ path, args, count }) => `${path}: ${clip(commandLine(args), 200)}${times(count)}`),
    ),
    ...part('Decoys opened', run.decoysOpened),
    ...part(
      'Decoy values found',
      run.leaks.map(({ decoy, file, encoding }) => `${decoy} in ${file ?? 'the output'} (${encoding})`),
    ),
    ...part(
      'Connection attempts',
      run.connections.map(({ address, port, to }) => `${address}${port === null ? '' : ` port ${port}`} (${to})`),
    ),
    ...part('Left out of the copy', trial.left_out),
    ...part('Changes', trial.changes.map(changeLine)),
    ...part('Diff', linesOf(diff), BRIEF.text),
    '',
    promotion ? promotionState(trial) : nextStep(trial),
  ];
}

export function listLine(trial: TrialRecord): string {
  const state = trial.promotion ? (trial.promotion.at ? 'promoted' : 'half promoted') : count(trial.changes);
  const time = localTime(trial.created_at);
  return [trial.id, time, trial.run.verdict.padEnd(12), state.padEnd(11), clip(commandLine(trial.command), 60)].join(
    '  ',
  );
}

export function previewLines({ trial, target, writes, diff }: Promotion): string[] {
  return [
    ...linesOf(diff).map(safe),
    '',
    `Trial ${trial.id} (${verdictOf(trial)}) makes ${count(writes)} in ${printable(target)}:`,
    ...writes.map((write) => {
      const asks = write.ruling.verdict === 'confirm' ? `  (${write.ruling.rule} asks for confirmation)` : '';
      return `  ${printable(changeLine(write) + asks)}`;
    }),
    ...trial.run.reasons.map((reason) => `Note: ${printable(reason)}`),
    ...(trial.run.exitCode === 0 ? [] : ['Note: the command did not succeed, so its work may be unfinished.']),
  ];
}

export function promotedLine({ writes, target }: Promotion): string {
  return writes.length === 0 ? 'There is nothing to promote.' : `Applied ${count(writes)} to ${printable(target)}.`;
}

function sourceText(source: Source): string {
  if (source.type === 'empty') return 'an empty folder';
  return source.type === 'git' ? `${source.url} at ${source.commit.slice(0, 12)}` : source.path;
}

function promotionState({ id, promotion }: TrialRecord): string {
  if (promotion?.at) return `Promoted to ${printable(promotion.to)} at ${printable(promotion.at)}.`;
  return `Its promotion was interrupted. "guard trial promote ${id}" starts it afresh, and "discard" undoes it.`;
}

function nextStep({ id, run, source, changes, changes_unknown }: TrialRecord): string {
  if (changes.length === 0 && !changes_unknown) return 'No file changed.';
  if (run.verdict === 'dangerous' || changes_unknown)
    return `It cannot be promoted. To remove it: guard trial discard ${id}`;
  return `To apply it: guard trial promote ${id}${source.type === 'folder' ? '' : ' --to DIR'}`;
}

function changeLine({ path, before, after }: Change): string {
  const verb = before ? (after ? 'changed' : 'deleted') : 'added  ';
  const entry = after ?? before;
  const mode = (each: Entry | null): string | undefined => (each?.type === 'file' ? each.mode.toString(8) : undefined);
  const [was, is] = [mode(before), mode(after)];
  const modes = was && is && was !== is ? ` (mode ${was} to ${is})` : '';
  return `${verb} ${path}${entry?.type === 'folder' ? '/' : entry?.type === 'link' ? ` -> ${entry.target}` : modes}`;
}

function verdictOf({ run }: TrialRecord): string {
  return paint(COLOURS[run.verdict], run.verdict);
}

function count({ length }: readonly Change[]): string {
  return `${length} ${length === 1 ? 'change' : 'changes'}`;
}

function commandLine(words: readonly string[]): string {
  return words.map(shellQuote).join(' ');
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function safe(line: string): string {
  return line.split('\t').map(printable).join('\t');
}
