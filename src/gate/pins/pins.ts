// A policy's pins, and the words in which the model gets them.
import type { Caller } from '../../core/call.ts';
import { printable } from '../../core/text.ts';
import type { Pin } from '../../policy/parts-schema.ts';
import type { Policy } from '../../policy/policy.ts';
import { summaryOf } from './summary.ts';

export interface NamedPin extends Pin {
  readonly id: string;
}

const HEADING = '[Hermes Guard]';

export function named(pins: readonly Pin[]): NamedPin[] {
  const taken = new Set(pins.flatMap(({ id }) => id ?? []));
  return pins.map((pin) => {
    const id = pin.id ?? freeId(pin.text, taken);
    taken.add(id);
    return { ...pin, id };
  });
}

/** A pin without an id is known by its first words. */
export function freeId(text: string, taken: ReadonlySet<string>): string {
  const words = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/['’\p{M}]/gu, '')
    .match(/[a-z0-9]{1,12}/g);
  const stem = words?.slice(0, 4).join('-') ?? 'pin';
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  return id;
}

export function pinsOn({ parts }: Policy, channel: string): NamedPin[] {
  return named(parts.pins ?? []).filter((pin) => pin.channel?.some((name) => name === channel || name === '*') ?? true);
}

export function fullReminder(policy: Policy, caller: Caller): string {
  const pins = pinsOn(policy, caller.channel);
  const summary = summaryOf(policy, caller).join('\n');
  if (pins.length === 0) return `${HEADING} ${summary}`;
  return [`${HEADING} The user's standing rules, which hold for the whole session:`, ...pins.map(lineOf), summary].join(
    '\n',
  );
}

export function briefReminder(broken: readonly Pin[]): string {
  return [`${HEADING} That call goes against the user's standing rules:`, ...broken.map(lineOf)].join('\n');
}

function lineOf({ text, rules }: Pin): string {
  // Joiners belong to the spelling of Persian, Indic scripts and emoji.
  const words = text.replace(/[^\u200c\u200d]+/g, printable);
  return `- ${words}${rules ? ` (enforced by ${printable(rules.join(', '))})` : ''}`;
}
