// The size of what the file tools would change.
import { readFileSync, statSync } from 'node:fs';
import type { FileAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { type Meter, Unmeasurable } from './meter.ts';
import { counted, linesOf, sized } from './wording.ts';

const MAX_READ_BYTES = 4 * 1024 * 1024;

export function writing({ content }: Call['args'], target: FileAccess | undefined, meter: Meter): string {
  if (typeof content !== 'string' || target === undefined) throw new Unmeasurable('its file or text is not known');
  const amount = `${counted(linesOf(content).length, 'line')} (${sized(Buffer.byteLength(content))})`;
  if (target.path.type === 'missing') return `Creates a file of ${amount}.`;
  const old = contentOf(target, meter);
  if (old === undefined) return `Replaces the whole file with ${amount}.`;
  return `Replaces ${counted(linesOf(old).length, 'line')} with ${amount}: ${difference(old, content)}.`;
}

export function replacing(args: Call['args'], target: FileAccess | undefined, meter: Meter): string {
  const { old_string: before, new_string: after, replace_all: isEverywhere } = args;
  if (typeof before !== 'string' || typeof after !== 'string') throw new Unmeasurable('its text is not known');
  if (!isEverywhere) return `Changes 1 place: ${difference(before, after)}.`;
  // Hermes also accepts near matches, so there may be more.
  const exact = before === '' || !target ? 0 : (contentOf(target, meter)?.split(before).length ?? 1) - 1;
  return `Changes every match${exact > 0 ? ` (at least ${exact})` : ''}: ${difference(before, after)} in each.`;
}

export function patching(patch: string): string {
  const lines = linesOf(patch);
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  const files = counted(count(/^\*\*\*\s*(?:Update|Add|Delete|Move)\s+File:/), 'file');
  return `Changes ${files}: ${counted(count(/^\+/), 'line')} added, ${count(/^-/)} removed.`;
}

/** A line that only moves counts as neither. */
function difference(before: string, after: string): string {
  const surplus = new Map<string, number>();
  for (const line of linesOf(after)) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  for (const line of linesOf(before)) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  const total = (sign: number): number => [...surplus.values()].reduce((sum, by) => sum + Math.max(0, sign * by), 0);
  return `${counted(total(1), 'line')} added, ${total(-1)} removed`;
}

/** Even a count of matching lines would tell what a file holds, so it has to be readable. */
function contentOf({ path: { real } }: FileAccess, meter: Meter): string | undefined {
  const stats = statSync(real, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_READ_BYTES && meter.mayRead(real)
    ? readFileSync(real, 'utf8')
    : undefined;
}
