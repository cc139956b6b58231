import type { Locations } from '../core/locations.ts';
import { printable } from '../core/text.ts';
import { type Decision, isStopped } from './decision.ts';
import { describeFinding } from './describe.ts';
import { approveCommand } from './next-steps.ts';

const MAX_OTHERS = 3;

export const NO_WAY_ROUND = 'Do not look for a way round, by another tool, path or command.';

/** What was decided, on what, by which rule, and the next step. For people and agents alike. */
export function describeDecision({ findings, caller, rule, reason, advice, nextSteps }: Decision): string[] {
  const [first, ...rest] = findings;
  const others = rest.filter(isStopped);
  const lines = [
    ...(first ? [`  access:  ${describeFinding(first)}`] : []),
    ...others
      .slice(0, MAX_OTHERS)
      .map((other) => `  also:    ${describeFinding(other)} (${printable(other.ruling.rule)})`),
    ...(others.length > MAX_OTHERS ? [`  also:    ${others.length - MAX_OTHERS} more`] : []),
    `  channel: ${printable(caller.channel)}`,
    `  rule:    ${printable(rule)}`,
    `  reason:  ${reason.replaceAll('\n', '\n           ')}`,
  ];
  if (advice) lines.push(`  next:    ${advice}`);
  if (nextSteps.length === 0) return lines;
  return [
    ...lines,
    '  next:    To allow it, the user runs this in their own terminal:',
    ...nextSteps.map((step) => `    ${step}`),
  ];
}

function describePending({ pending, nextSteps }: Decision, locations: Locations): string[] {
  if (!pending) return [];
  return [
    `${nextSteps.length > 0 ? '  or:      ' : '    '}${approveCommand(pending.code, locations)}`,
    ...(pending.call.user ? [`  or:      /guard approve ${pending.code}   (in the chat, by an owner)`] : []),
    ...pending.preview.map((line) => `  preview: ${line}`),
  ];
}

/** What the agent is told instead of the tool's result. */
export function stopMessage(decision: Decision, locations: Locations): string {
  const headline =
    decision.verdict === 'deny'
      ? 'Hermes Guard denied this call.'
      : "Hermes Guard stopped this call: it needs the user's confirmation.";
  const closing =
    decision.nextSteps.length > 0 || decision.pending
      ? 'Show the user that step; you cannot run it yourself. Once they have, repeat the call.'
      : 'Tell the user if the task needs it.';
  return [
    headline,
    ...describeDecision(decision),
    ...describePending(decision, locations),
    decision.rewritten === undefined
      ? `${NO_WAY_ROUND} ${closing}`
      : 'You may run that command now. Do not look for a way to the files that it leaves out.',
  ].join('\n');
}

/** For a host's own prompt. Where nobody is there to answer it, the agent is told this instead. */
export function promptMessage(decision: Decision, locations: Locations): string {
  const { pending } = decision;
  return [
    "Hermes Guard: this call needs the user's confirmation.",
    ...describeDecision({ ...decision, nextSteps: pending ? [] : decision.nextSteps }),
    ...(pending?.preview.map((line) => `  preview: ${line}`) ?? []),
    ...(pending
      ? [
          `  next:    If no prompt is shown, the user runs in their own terminal: ${approveCommand(pending.code, locations)}`,
        ]
      : []),
  ].join('\n');
}

/** For a call that was put to a person, and got no yes. */
export function stoppedBecause(why: string): string {
  return `Hermes Guard stopped this call: ${why}\n${NO_WAY_ROUND}`;
}
