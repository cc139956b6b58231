// What Guard notes from a host's conversation, and what it adds to it.
import type { Call } from '../../core/call.ts';
import { messageOf } from '../../core/errors.ts';
import { isRecord, printable } from '../../core/text.ts';
import { noteResult, noteTurn, type Outcome } from '../../gate/checks/notes.ts';
import type { Gate } from '../../gate/gate.ts';
import { reminderFor } from '../../gate/pins/reminder.ts';
import { noteRequest } from '../../gate/review/memory.ts';
import { maskAndSearch } from '../../gate/screen-text.ts';
import type { Worker } from '../../gate/secrets/known.ts';
import { noticeOf } from '../../screen/instructions/mark.ts';

export interface Result {
  readonly call: Call;
  readonly output: unknown;
  readonly outcome: Outcome;
  /** Names the history that the result joins, where that is a subagent's own. */
  readonly conversation?: string | undefined;
  readonly isCompressed?: boolean | undefined;
}

export interface Screened {
  /** The output in its own shape, if the model should not see it as it is. */
  readonly replacement: unknown;
  /** For the model: a notice of planted instructions, and the pinned rules when they are due. */
  readonly context: string | undefined;
}

/** For a host that cannot replace this result. */
export const SECRET_NOTICE =
  '[Hermes Guard notice: this result may hold a secret that could not be masked here. Do not repeat, store or send it.]';

/** The model is told only that an edit went through, whatever else the host keeps of it. */
const UNSHOWN = ['write_file', 'patch', 'todo', 'clarify'];
/** Their texts are the host's own tags and encoded media, which must arrive as they are. */
const isOpaque = (key: string, { type }: Readonly<Record<string, unknown>>): boolean =>
  (key === 'type' && /^[a-z_]{1,20}$/.test(String(type))) ||
  key === 'base64' ||
  (key === 'data' && ['image', 'audio', 'base64'].includes(String(type)));

export function notePrompt(gate: Gate, caller: Worker & Pick<Call, 'turnId'>, text: string): void {
  if (caller.turnId === undefined) noteTurn(gate, caller);
  noteRequest(gate, caller, text);
}

/** An output that cannot be screened is withheld. */
export function screenOutput(gate: Gate, { call, output, outcome, conversation, isCompressed }: Result): Screened {
  try {
    noteResult(gate, call, outcome);
    const texts = UNSHOWN.includes(call.tool) && !outcome.failed ? [] : textsIn(output);
    const parts = texts.length > 0 ? maskAndSearch(gate, call, texts) : [];
    const masked = new Map(parts.map(({ text }, index) => [texts[index], text]));
    const isMasked = [...masked].some(([before, after]) => before !== after);
    const planted = parts.flatMap((part) => part.planted);
    const listener = { ...call, sessionId: conversation ?? call.sessionId };
    const reminder = reminderFor(gate, listener, { at: 'result', text: texts.join('\n'), isCompressed });
    return {
      replacement: isMasked ? withTexts(output, (text) => masked.get(text) ?? text) : undefined,
      context: joined(planted.length > 0 ? noticeOf(planted) : undefined, reminder),
    };
  } catch (error) {
    return withheld(output, error);
  }
}

export function withheld(output: unknown, error: unknown): Screened {
  return {
    replacement: withTexts(output, () => '[withheld]'),
    context: `Hermes Guard could not screen this result: ${printable(messageOf(error))}. The call has run. Tell the user.`,
  };
}

export function joined(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}

function textsIn(output: unknown): string[] {
  const texts: string[] = [];
  withTexts(output, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

function withTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return value && change(value);
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, isOpaque(key, value) ? item : withTexts(item, change)]),
  );
}
