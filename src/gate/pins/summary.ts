import { ACTIONS, KINDS, type Verdict } from '../../core/access.ts';
import type { Caller } from '../../core/call.ts';
import { clip, printable } from '../../core/text.ts';
import type { Policy, Rule } from '../../policy/policy.ts';

const HEADINGS: readonly (readonly [Verdict, string])[] = [
  ['deny', 'Denied'],
  ['confirm', 'Needs confirmation'],
  ['allow', 'Allowed'],
];
/** With these, the summary of any policy stays under about 300 tokens. */
const MAX_LINE_LENGTH = 300;
const MAX_RULE_LENGTH = 120;
const MAX_TARGETS = 2;

/** What the policy lets this caller do, in a few lines for the model. `guard policy show` has the whole of it. */
export function summaryOf(policy: Policy, caller: Caller): string[] {
  const rules = policy.parts.rules.filter(({ scope }) => scope.coversCaller(caller));
  const lines = HEADINGS.flatMap(([verdict, heading]) => {
    const phrases = rules.filter(({ effect }) => effect === verdict).map(phraseOf);
    return phrases.length > 0 ? [`${heading}: ${asManyAsFit(phrases)}`] : [];
  });
  return [
    `Policy on ${caller.channel}, in short (rules may have exceptions); the first line that fits decides:`,
    ...lines,
    `Anything else: ${defaultsOf(policy, caller.channel)}`,
  ].map(printable);
}

function phraseOf({ effect, scope: { matchers } }: Rule): string {
  const { action, path, command, host, tool } = matchers;
  const kind = matchers.kind ?? (effect === 'allow' && !command && String(action) === 'execute' ? ['inspect'] : KINDS);
  const parts = [
    action.length === ACTIONS.length ? 'anything' : action.join('/'),
    KINDS.every((each) => kind.includes(each)) ? '' : `(${kind.join(', ')})`,
    firstOf(command?.map((pattern) => `\`${pattern}\``)),
    path && String(action) === 'execute' ? 'in' : '',
    firstOf(path ?? host ?? tool),
  ];
  return clip(parts.filter(Boolean).join(' '), MAX_RULE_LENGTH);
}

function firstOf(targets: readonly string[] = []): string {
  return [...targets.slice(0, MAX_TARGETS), ...(targets.length > MAX_TARGETS ? ['…'] : [])].join(', ');
}

function asManyAsFit(phrases: readonly string[]): string {
  let length = 0;
  const shown = phrases.filter((phrase) => {
    length += phrase.length + 2;
    return length <= MAX_LINE_LENGTH;
  });
  const left = phrases.length - shown.length;
  return [...shown, ...(left > 0 ? [`and ${left} more`] : [])].join('; ');
}

function defaultsOf({ parts }: Policy, channel: string): string {
  return HEADINGS.flatMap(([verdict]) => {
    const actions = ACTIONS.filter(
      (action) =>
        (parts.channelDefaults.get(channel)?.[action] ?? parts.globalDefaults[action] ?? 'confirm') === verdict,
    );
    // An allowing default covers only the commands that change nothing.
    const names = actions.map((action) => (action === 'execute' && verdict === 'allow' ? 'execute (inspect)' : action));
    return names.length > 0 ? [`${verdict} ${names.join(', ')}`] : [];
  }).join('; ');
}
