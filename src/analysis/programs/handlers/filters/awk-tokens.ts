import { TextCursor } from './text-cursor.ts';

const SPACE = /[ \t\r]+|\\\r?\n|#[^\n]*/y;
const WORD_OR_SIGN = /[A-Za-z_]\w*|0[xX][\da-fA-F]+|[\d.]+(?:[eE][+-]?\d+)?|\|[|&]|&&|>>|\+\+|--|[<>=!]=|./sy;
const ENDS_VALUE = /^(?:[\w."]|[)\]]$|\/.|\+\+|--)/s;
const STARTS_EXPRESSION = /^(?:print|printf|return|case|do|else|exit|in)$/;
/** Awks disagree on whether a slash after these divides or starts a pattern. */
const AMBIGUOUS = /^(?:\+\+|--|length|getline)$/;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/**
 * The tokens of an awk program, with strings and patterns as written, and `;` for a newline that ends a statement.
 * Undefined when it is malformed. `knowsBrackets` is whether a slash inside `[…]` leaves a pattern open.
 */
export function awkTokens(text: string, knowsBrackets: boolean): string[] | undefined {
  const cursor = new TextCursor(text);
  const tokens: string[] = [];
  const open: { readonly closer: string; readonly isCondition: boolean }[] = [];
  let followsValue = false;
  for (cursor.takeAll(SPACE); !cursor.isAtEnd; cursor.takeAll(SPACE)) {
    const last = tokens.at(-1) ?? '';
    let token = cursor.take(WORD_OR_SIGN);
    if (token === '/' && AMBIGUOUS.test(last)) return undefined;
    if (token === '"') token = restOfString(cursor);
    else if (token === '/' && !followsValue) token = restOfPattern(cursor, knowsBrackets);
    if (token === undefined) return undefined;
    if (token === '\n' && /^(?:[,?:]|&&|\|\|)$/.test(last)) continue;

    const closed = /^[)\]}]$/.test(token) ? (open.pop() ?? { closer: '', isCondition: false }) : undefined;
    if (closed && closed.closer !== token) return undefined;
    const closer = token.length === 1 ? CLOSERS[token] : undefined;
    if (closer) open.push({ closer, isCondition: /^(?:if|while|for)$/.test(last) });
    followsValue = ENDS_VALUE.test(token) && !STARTS_EXPRESSION.test(token) && !closed?.isCondition;
    tokens.push(token === '\n' ? ';' : token);
  }
  return open.length === 0 ? tokens : undefined;
}

function restOfString(cursor: TextCursor): string | undefined {
  const body = cursor.takeAll(/[^"\\\n]+|\\./sy);
  return cursor.take(/"/y) && `"${body}"`;
}

function restOfPattern(cursor: TextCursor, knowsBrackets: boolean): string | undefined {
  let body = '';
  do {
    body += cursor.takeAll(knowsBrackets ? /[^/[\\\n]+|\\./sy : /[^/\\\n]+|\\./sy);
    if (cursor.take(/\//y)) return `/${body}/`;
  } while (skipBrackets(cursor));
  return undefined;
}

function skipBrackets(cursor: TextCursor): boolean {
  if (!cursor.take(/\[\^?\]?/y)) return false;
  cursor.takeAll(/\[:\w+:\]|\\.|[^\]\n]/y);
  return cursor.take(/\]/y) !== undefined;
}
