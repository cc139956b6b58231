// A file that a reply names, and that Hermes would send to the chat.
import { printable } from '../../core/text.ts';
import type { Gate } from '../../gate/gate.ts';
import type { Request } from './wire.ts';

/** For the person in the chat, since the agent's turn is over. Empty when the file may go. */
export function uploadRefusal({ caller, path }: Extract<Request, { op: 'upload' }>, gate: Gate): string {
  const { verdict, rule, reason, advice, nextSteps, pending } = gate.decide({
    ...caller,
    tool: 'reply:upload',
    args: { path },
  });
  if (verdict === 'allow') return '';
  const refusal = `Hermes Guard did not upload ${printable(path)}: ${reason} (rule ${rule}).`;
  if (pending) return `${refusal}\nAn owner can send "/guard approve ${pending.code}". Then ask for the file again.`;
  const steps = nextSteps.length > 0 ? ['To allow it, the user runs this in their own terminal:', ...nextSteps] : [];
  return [refusal, advice ?? [], steps].flat().join('\n');
}
