// Guard's entries among a host's hooks.
import { isDeepStrictEqual } from 'node:util';
import { GuardError } from '../../../core/errors.ts';
import type { Host } from '../../../core/guarded-hosts.ts';
import { isRecord } from '../../../core/text.ts';
import { HOOK_EVENTS, type HookEvent } from '../../hooks/events.ts';
import type { Entry } from '../../hooks/install/host-setup.ts';
import { settingsIn } from '../../hooks/install/settings-file.ts';
import { addMember, removeMember, replaceMember } from './json-text.ts';
import { SETUPS } from './setups.ts';

/** Wherever Guard and Node were at the time, or as a person would type it. */
const GUARD_HOOK = /^(?:(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+ +)??(?:.*\/|['"])?guard(?:\.js)?['"]? +hook +(\w+)(?: |$)/;
const CHAINED = /[;&|]/;
const QUOTED = /'[^']*'|"[^"]*"|\\./g;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function entriesIn(text: string, host: Host): Entry[] {
  return Object.entries(hooksIn(text)).flatMap(([event, list]) =>
    listOf(list).flatMap((item, index) => {
      const extent = ['hooks', event, index];
      const group = SETUPS[host].isGrouped && isRecord(item) ? item : undefined;
      const handlers = group ? listOf(group.hooks) : [item];
      return handlers.flatMap((handler, inner): Entry[] => {
        if (!isRecord(handler) || typeof handler.command !== 'string' || !isGuards(handler.command, host)) return [];
        const path = group ? [...extent, 'hooks', inner] : extent;
        const place = { position: [index, inner], path, extent: handlers.length === 1 ? extent : path };
        return [{ event, command: handler.command, handler, matcher: group?.matcher, ...place }];
      });
    }),
  );
}

/** Whether the entry is, but for its command, what installing writes for the event. */
export function isSound(entry: Entry, host: Host, event: HookEvent): boolean {
  const expected = SETUPS[host].handler(entry.command, event);
  return coversEvent(entry, event) && isDeepStrictEqual({ ...entry.handler }, expected);
}

/** An entry that is there keeps its place, by which Codex remembers the user's trust in it and in those after it. */
export function withEntries(original: string, host: Host, command: string): string {
  const { required, isGrouped, handler } = SETUPS[host];
  const events = HOOK_EVENTS[host];
  const isSpare = (entry: Entry, _: number, all: Entry[]): boolean =>
    !events.some((event) => all.find((each) => coversEvent(each, event)) === entry);
  let text = removeEntries(original, host, isSpare);
  for (const [key, value] of Object.entries({ ...required, hooks: {} }))
    if (settingsIn(text)[key] === undefined) text = addMember(text, [], value, key);
  if (!isRecord(settingsIn(text).hooks)) throw new GuardError('"hooks" must be an object, in braces');

  for (const event of events) {
    const wanted = handler(command, event);
    const item = isGrouped ? { ...(event.matcher && { matcher: event.matcher }), hooks: [wanted] } : wanted;
    const present = entriesIn(text, host).find((entry) => entry.event === event.name);
    const list = hooksIn(text)[event.name];
    if (present?.command === command && isSound(present, host, event)) continue;
    if (present) text = replaceMember(text, present.path, wanted);
    else if (list === undefined) text = addMember(text, ['hooks'], [item], event.name);
    else if (Array.isArray(list)) text = addMember(text, ['hooks', event.name], item);
    else throw new GuardError(`"hooks.${event.name}" must be a list, in square brackets`);
  }
  return text;
}

/** The keys that an install might otherwise have added. */
export function partsIn(text: string, host: Host): string[] {
  const keys = ['hooks', ...Object.keys(SETUPS[host].required)].filter((key) => key in settingsIn(text));
  return [...keys, ...Object.keys(hooksIn(text)).map((event) => `hooks.${event}`)];
}

/** What Guard's entries leave empty goes too, unless it was `found` there. */
export function withoutEntries(original: string, host: Host, found: readonly string[]): string {
  const events = new Set(entriesIn(original, host).map(({ event }) => event));
  if (events.size === 0) return original;
  let text = removeEntries(original, host, () => true);
  for (const event of events)
    if (listOf(hooksIn(text)[event]).length === 0 && !found.includes(`hooks.${event}`))
      text = removeMember(text, ['hooks', event]);
  // Hooks that came later may lean on what Guard added.
  if (Object.keys(hooksIn(text)).some((event) => !found.includes(`hooks.${event}`))) return text;
  for (const key of partsIn(text, host)) if (!found.includes(key)) text = removeMember(text, [key]);
  return text;
}

function removeEntries(text: string, host: Host, test: (entry: Entry, index: number, all: Entry[]) => boolean): string {
  const entry = entriesIn(text, host).find(test);
  return entry ? removeEntries(removeMember(text, entry.extent), host, test) : text;
}

function coversEvent({ event, matcher }: Entry, wanted: HookEvent): boolean {
  return event === wanted.name && [wanted.matcher, undefined, '', '*'].some((each) => each === matcher);
}

/** A line that does more than call Guard is the user's own. */
function isGuards(command: string, host: Host): boolean {
  return GUARD_HOOK.exec(command)?.[1] === host && !CHAINED.test(command.replace(QUOTED, ''));
}

function hooksIn(text: string): Record<string, unknown> {
  const { hooks } = settingsIn(text);
  return isRecord(hooks) ? hooks : {};
}
