import type { Access } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { isRecord } from '../../core/text.ts';

/** Every key and value of the arguments, and each command as the shell would put it together. One a line. */
export function textOfCall({ args }: Call, accesses: readonly Access[]): string {
  const texts = new Set<string>();
  const queue: unknown[] = [args];
  for (const value of queue) {
    if (Array.isArray(value)) for (const item of value) queue.push(item);
    else if (isRecord(value)) for (const entry of Object.entries(value)) queue.push(...entry);
    else texts.add(String(value));
  }
  const commands = new Set(accesses.flatMap((access) => (access.type === 'command' ? [access.command.words] : [])));
  for (const words of commands) texts.add(words.join(' '));
  return [...texts].join('\n');
}
