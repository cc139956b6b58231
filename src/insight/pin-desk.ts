// Adds pins to the policy file and takes them out.
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { appendToLog } from '../audit/log.ts';
import { GuardError } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { withLock } from '../core/lock.ts';
import { clip, printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { readText, YamlFile } from '../core/yaml/yaml-file.ts';
import { nameOf } from '../gate/approval/people.ts';
import { channelWarnings } from '../gate/grant-warnings.ts';
import { freeId, type NamedPin, named } from '../gate/pins/pins.ts';
import { BUILTIN_STOPS } from '../policy/builtin-stops.ts';
import { savePolicy, withEntries, withoutEntry } from '../policy/edit.ts';
import { MAX_PINS, type Pin, pin as pinSchema } from '../policy/parts-schema.ts';
import { fixFor } from '../policy/pin-problems.ts';
import type { Policy } from '../policy/policy.ts';
import { policyFileSchema } from '../policy/schema.ts';
import { loadPolicy } from './policy-files.ts';

const PATIENCE_MS = 5000;
const FLAGS: Readonly<Record<string, string>> = { id: '--id', channel: '--channel', rules: '--rule' };

interface Edit {
  readonly pin: NamedPin;
  readonly text: string;
  /** The pins that the new text must hold. */
  readonly pins: readonly Pin[];
}

export function addPin(request: Pin, locations: Locations): { pin: NamedPin; warnings: string[] } {
  const wanted = validated(request);
  const policy = loadPolicy(locations);
  for (const rule of wanted.rules ?? []) refuseUnknownRule(rule, policy);
  const { pin } = change('add', locations, (pins, text) => {
    const existing = named(pins);
    refuseRepeat(wanted, existing);
    if (pins.length >= MAX_PINS) throw new GuardError(`there are ${MAX_PINS} pins already; merge or remove some`);
    const { id = freeId(wanted.text, new Set(existing.map((each) => each.id))), ...rest } = wanted;
    const added = { id, ...rest };
    return { pin: added, text: withEntries(text, 'pins', [added]), pins: [...pins, added] };
  });
  return { pin, warnings: channelWarnings(pin.channel, policy).map(printable) };
}

/** Works on a policy that is broken only because a pin names a rule that has gone. */
export function removePin(id: string, locations: Locations): { pin: NamedPin; left: number } {
  // This says what is missing.
  if (!existsSync(locations.policy)) loadPolicy(locations);
  const { pin, pins: left } = change('remove', locations, (pins, text) => {
    const existing = named(pins);
    const exact = existing.find((each) => each.id === id.trim());
    const found = exact ?? existing.find((each) => each.id.toLowerCase() === id.trim().toLowerCase());
    if (!found) throw new GuardError(`there is no pin "${printable(clip(id, 64))}"; "guard pin list" lists them`);
    const index = existing.indexOf(found);
    return { pin: found, text: withoutEntry(text, 'pins', index), pins: pins.toSpliced(index, 1) };
  });
  return { pin, left: left.length };
}

function change(
  what: 'add' | 'remove',
  locations: Locations,
  edit: (pins: readonly Pin[], text: string) => Edit,
): Edit {
  const file = locations.policy;
  return withLock(file, PATIENCE_MS, () => {
    const before = new YamlFile(file, readText(file) ?? '').read(policyFileSchema);
    const was = readFileSync(file, 'utf8');
    const edited = edit(before.pins ?? [], was);
    if (!says(edited.text, { ...before, pins: edited.pins }))
      throw new GuardError(
        `"pins" in ${printable(file)} is laid out in a way that Guard cannot edit; change it by hand`,
      );
    savePolicy(file, was, edited.text);
    const { id, text } = edited.pin;
    appendToLog(locations.log, 'pin', { change: what, id, text, by: nameOf({ channel: 'cli', local: true }) });
    return edited;
  });
}

/** Whether a policy's text means exactly this, so that an edit has changed nothing else. */
function says(text: string, meaning: object): boolean {
  const plain = (value: object): unknown => JSON.parse(JSON.stringify(value));
  try {
    return isDeepStrictEqual(plain(new YamlFile('', text).read(policyFileSchema)), plain(meaning));
  } catch (error) {
    if (error instanceof FileProblems) return false;
    throw error;
  }
}

function validated(request: Pin): Pin {
  const result = v.safeParse(pinSchema, request);
  if (result.success) return result.output;
  const [{ path, message }] = result.issues;
  const problem = message.startsWith('this is empty') ? 'this is empty' : message;
  throw new GuardError(printable(`${FLAGS[String(path?.[0]?.key)] ?? 'the text'}: ${problem}`));
}

function refuseRepeat({ id, text, channel }: Pin, existing: readonly NamedPin[]): void {
  if (existing.some((each) => each.id === id)) throw new GuardError(`there is a pin "${id}" already; remove it first`);
  const twin = existing.find((each) => each.text === text && String(each.channel) === String(channel));
  if (twin) throw new GuardError(`that is pinned already, as "${twin.id}"`);
}

/** Only a rule that stops calls can enforce a pin. */
function refuseUnknownRule(rule: string, { parts }: Policy): void {
  const ids = parts.rules.filter(({ effect }) => effect !== 'allow').map(({ id }) => id);
  if (BUILTIN_STOPS.includes(rule) || ids.includes(rule) || ids.includes(`${rule}#except`)) return;
  const [typed, fix] = [clip(rule, 60), fixFor(clip(rule, 60), ids)];
  throw new GuardError(printable(`--rule: no deny or confirm rule in force has the id "${typed}"; ${fix}`));
}
