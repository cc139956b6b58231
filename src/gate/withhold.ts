// Analysis reads scripts and lists whatever the policy says, so what it finds in one must not be shown to a caller who
// may not read that file.
import { basename } from 'node:path';
import { type Access, isStricter } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import { type Finding, isFinal, isStopped, outranks, type StoppedFinding } from './decision.ts';

const REASON = 'this file may not be read, and what it holds would be denied too';
const ADVICE = 'No grant would let this call through.';

/** Of the findings from `start` on, only what the call itself spells out stays. The read of `source` stands for the rest. */
export function withhold(findings: Finding[], start: number, source: StoppedFinding, call: Call): Finding[] {
  if (!findings.some(isStopped)) return findings;
  const written = Object.values(call.args).join('\n');
  const mayShow = ({ access }: Finding, index: number): boolean =>
    index < start || (!access.denialsOnly && wordsOf(access).every((word) => written.includes(word)));
  const shown = findings.filter(mayShow);
  const hidden = findings.filter((finding, index) => !mayShow(finding, index)).filter(isStopped);
  if (hidden.length === 0) return shown;

  const worst = hidden.reduce((strictest, stop) => (outranks(stop, strictest) ? stop : strictest)).ruling;
  const isWorse = isStricter(worst.verdict, source.ruling.verdict) || (isFinal(worst) && !isFinal(source.ruling));
  const remedy = isFinal(worst) ? ({ by: 'advice', advice: ADVICE } as const) : source.ruling.remedy;
  const ruling = isWorse ? { ...worst, reason: REASON, remedy } : source.ruling;
  const isTheRead = ({ access }: Finding): boolean =>
    access.type === 'file' &&
    access.action === 'read' &&
    source.access.type === 'file' &&
    access.path.real === source.access.path.real;
  return [...shown.filter((finding) => !isTheRead(finding)), { access: source.access, ruling }];
}

function wordsOf(access: Access): readonly string[] {
  switch (access.type) {
    case 'file':
      return [basename(access.path.spelt)];
    case 'command':
      return access.command.words;
    case 'network':
      return [access.host];
    case 'tool':
      return [];
    case 'unknown':
      return [access.text, ...(access.via?.command.words ?? [])];
  }
}
