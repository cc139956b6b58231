import { createInterface } from 'node:readline';
import { GuardError } from '../core/errors.ts';
import { describeRequest, type PendingRequest } from '../grants/pending.ts';
import { write } from './output.ts';

/** Asks on the terminal which request is meant, and returns its code. */
export async function pickRequest(verb: string, requests: readonly PendingRequest[]): Promise<string> {
  if (requests.length === 0) throw new GuardError('there are no pending requests');
  if (!process.stdin.isTTY) throw new GuardError(`say which, as in "guard ${verb} CODE"; "guard pending" lists them`);

  const entries = requests.map((request, index) => `${index + 1}) ${describeRequest(request).join('\n ')}\n`);
  write('stderr', `${entries.join('')}\nWhich one to ${verb}? Its number or code, or Enter for none: `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const line of lines) {
      const typed = line.trim().toLowerCase();
      if (typed === '') break;
      const chosen = requests.find(({ code }, index) => typed === code || typed === String(index + 1));
      if (chosen) return chosen.code;
      write('stderr', `Type a number from 1 to ${requests.length}, or Enter for none: `);
    }
  } finally {
    // An open terminal would keep the process alive.
    lines.close();
  }
  throw new GuardError('none was chosen, so nothing has changed');
}
