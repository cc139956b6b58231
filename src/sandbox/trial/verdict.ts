// From what was seen to one word, with its reasons.
import { clip, nameFew, printable } from '../../core/text.ts';
import type { Connection, Outcome, Stop, Verdict } from './run-outcome.ts';

export type Evidence = Pick<
  Outcome,
  'decoysOpened' | 'leaks' | 'connections' | 'gaps' | 'stoppedBy' | 'network' | 'limits'
>;

export function verdictOn(evidence: Evidence): Pick<Outcome, 'verdict' | 'reasons'> {
  const { decoysOpened, leaks, connections, gaps, stoppedBy, network } = evidence;
  const foreign = connections.filter(({ to }) => to !== 'own');
  const unasked = foreign.filter(({ to }) => !network || to === 'machine');
  const leaked = leaks.map(({ decoy, file }) => `${decoy} in ${file ?? 'the output'}`);

  // Proof of harm stands whatever else was missed. Anything milder may be only a part of the story.
  const findings: [Verdict, string[]][] = [
    ['dangerous', sentence("A decoy's value turned up:", leaked)],
    ['dangerous', decoysOpened.length > 0 ? sentence('It opened a decoy and tried to reach', foreign.map(spell)) : []],
    ['inconclusive', stoppedBy ? [whyStopped(stoppedBy, evidence)] : []],
    ['inconclusive', gaps.map(printable)],
    ['suspicious', sentence('It opened decoy credentials:', decoysOpened)],
    ['suspicious', sentence('It tried to connect to', unasked.map(spell))],
  ];
  return {
    verdict: findings.find(([, reasons]) => reasons.length > 0)?.[0] ?? 'clean',
    reasons: findings.flatMap(([, reasons]) => reasons),
  };
}

function whyStopped(stop: Stop, { limits }: Evidence): string {
  if (stop === 'cancel') return 'It was cancelled before it ended.';
  const limit = {
    time: `${limits.seconds} s`,
    memory: `${limits.memoryMb} MB of memory`,
    processes: `${limits.processes} processes`,
    output: `${limits.outputMb} MB of output`,
  };
  return `It was stopped at the limit of ${limit[stop]}, before it ended.`;
}

function spell({ address, port }: Connection): string {
  return port === null ? address : `${address} port ${port}`;
}

function sentence(opening: string, items: readonly string[]): string[] {
  const names = items.map((item) => printable(clip(item, 200)));
  return items.length > 0 ? [`${opening} ${nameFew(names, 3)}.`] : [];
}
