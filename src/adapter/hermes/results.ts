// What a tool returned, on its way to the model or to a script.
import * as v from 'valibot';
import { noteResult } from '../../gate/checks/notes.ts';
import type { Gate } from '../../gate/gate.ts';
import { reminderFor } from '../../gate/pins/reminder.ts';
import { screenResult } from '../../gate/screen-text.ts';
import type { Request, Screened } from './wire.ts';

/** How a call went, as Hermes's own tools say it. */
const Outcome = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    exit_code: v.nullish(v.number()),
    error: v.optional(v.unknown()),
    session_id: v.optional(v.string()),
  }),
);

export function screened({ call, texts, forScript, remind }: Extract<Request, { op: 'result' }>, gate: Gate): Screened {
  const text = texts.join('\n');
  const parsed = v.safeParse(Outcome, text);
  const { exit_code, error, session_id } = parsed.success ? parsed.output : {};
  // Starting a job in the background reports a status of 0, which is not the job's.
  const process = call.tool === 'terminal' ? session_id : undefined;
  noteResult(gate, call, { exitCode: process ? undefined : (exit_code ?? undefined), failed: Boolean(error) });

  // A script may write back what it reads, and a marker would end up in the file. `clarify` returns the user's own words.
  const marks = !forScript && call.tool !== 'clarify';
  const shown = texts.map((part) => screenResult(gate, call, part, { marks }));
  if (!remind || forScript) return { texts: shown, reminder: undefined, process };
  const { conversation, isCompressed } = remind;
  const reminder = reminderFor(gate, { ...call, sessionId: conversation }, { at: 'result', text, isCompressed });
  return { texts: shown, reminder, process };
}
