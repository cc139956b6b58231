// Reads a sed script as GNU sed does, to find the commands that read, write or run something.
import { known, unknown } from '../../../arg.ts';
import type { ScriptEffect } from './script-effects.ts';
import { TextCursor } from './text-cursor.ts';

const LINE_NUMBER = /\$|[+~]?[ \t]*\d+(?:[ \t]*~[ \t]*\d+)?/y;
const REST_OF_LINE = /[^\n]*/y;
const CLASS_START = /\[\^?\]?/y;
const CLASS_MEMBER = /\[:\w+:\]|(?!\[[:.=])[^\]\n]/y;
const COMPUTED_COMMAND: ScriptEffect = { action: 'shell', target: unknown('the line that sed has read') };

export function readSedScript(text: string): ScriptEffect[] | undefined {
  const cursor = new TextCursor(text);
  const effects: ScriptEffect[] = [];
  for (cursor.take(/[\s;]*/y); !cursor.isAtEnd; cursor.take(/[\s;]*/y)) {
    if (!skipAddress(cursor) || (cursor.take(/[ \t]*,[ \t]*/y) && !skipAddress(cursor))) return undefined;
    cursor.take(/[ \t!]*/y);
    const found = readCommand(cursor);
    if (found === undefined) return undefined;
    effects.push(...found);
  }
  return effects;
}

function skipAddress(cursor: TextCursor): boolean {
  const delimiter = cursor.take(/\/|\\./y)?.at(-1);
  if (delimiter !== undefined && !skipPart(cursor, delimiter, true)) return false;
  cursor.take(delimiter === undefined ? LINE_NUMBER : /[ \tIM]*/y);
  return true;
}

function readCommand(cursor: TextCursor): ScriptEffect[] | undefined {
  const letter = cursor.take(/./y) ?? '';
  if (/[{}=dDgGhHnNpPxzF]/.test(letter)) return [];
  if (/[rRwW]/.test(letter)) return [fileEffect(cursor, /r/i.test(letter) ? 'read' : 'write')];
  if (/[sy]/.test(letter)) return readSubstitution(cursor, letter);
  if (letter === 'e') {
    const command = readText(cursor).trim();
    return [command === '' || command.includes('\\') ? COMPUTED_COMMAND : { action: 'shell', target: known(command) }];
  }
  if (/[:btTv]/.test(letter)) return cursor.take(/[ \t]*[^\s;}]*/y)?.includes('#') ? undefined : [];

  if (/[aic]/.test(letter)) readText(cursor);
  else if (/[lqQ]/.test(letter)) cursor.take(/[ \t]*\d*/y);
  else if (letter === '#') cursor.take(REST_OF_LINE);
  else return undefined;
  return [];
}

function readSubstitution(cursor: TextCursor, letter: string): ScriptEffect[] | undefined {
  const delimiter = cursor.take(/[^\n\\]/y);
  if (!delimiter || !skipPart(cursor, delimiter, letter === 's') || !skipPart(cursor, delimiter, false))
    return undefined;
  const flags = letter === 's' ? (cursor.take(/[gpiImMe\d \t]*/y) ?? '') : '';
  return [
    ...(flags.includes('e') ? [COMPUTED_COMMAND] : []),
    ...(cursor.take(/w/y) ? [fileEffect(cursor, 'write')] : []),
  ];
}

/** The name runs to the end of the line, semicolons and all. */
function fileEffect(cursor: TextCursor, action: 'read' | 'write'): ScriptEffect {
  cursor.take(/[ \t]*/y);
  return { action, target: known(cursor.take(REST_OF_LINE) ?? '') };
}

/** To the end of the line, which a backslash continues. */
function readText(cursor: TextCursor): string {
  return cursor.takeAll(/[^\\\n]+|\\.?/sy);
}

/** Moves past the closing delimiter. In a pattern, one inside brackets does not count. */
function skipPart(cursor: TextCursor, delimiter: string, isPattern: boolean): boolean {
  for (;;) {
    if (isPattern && delimiter !== '[' && cursor.take(CLASS_START)) {
      cursor.takeAll(CLASS_MEMBER);
      if (!cursor.take(/\]/y)) return false;
      continue;
    }
    const next = cursor.take(/\\.|[^\n]/sy);
    if (next === undefined || next === delimiter) return next !== undefined;
  }
}
