import type { Token } from './lexer.ts';

const COMPARISON = /^(?:[=!]==?|[=!]~|in|not|eq|ne|case|when)$/;
const AFTER_KEY = /^(?:=|:|=>)$/;
const TYPE_NAME = /^(?:str|string|Path|Final)$/;

/** What becomes of an expression. */
type Place =
  | { readonly type: 'assigned' | 'looped' | 'added'; readonly name: string }
  | { readonly type: 'imported' | 'compared' }
  | { readonly type: 'passed'; readonly key: string | undefined; readonly canBeKey: boolean };

/** A position in a run of tokens. */
export class Cursor {
  readonly tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(offset = 0): Token | undefined {
    return this.tokens[this.at + offset];
  }

  text(offset = 0): string {
    return this.peek(offset)?.text ?? '';
  }
}

/** Tells from the tokens before it what becomes of the expression that starts here. */
export function placeOf(cursor: Cursor, isArgument: boolean): Place {
  const [before, name, lead] = [cursor.text(-1), cursor.text(-2), cursor.text(-3)];
  if (before === 'of' || (before === 'in' && /^(?:for|,)$/.test(lead))) return { type: 'looped', name };
  if (before === '=' && !isArgument && /^[\w$@]/.test(name))
    return { type: 'assigned', name: lead === ':' && TYPE_NAME.test(name) ? cursor.text(-4) : name };
  if (before === '+=' || before === '.=') return { type: 'added', name };
  if (before === 'from' && cursor.peek()?.type === 'string') return { type: 'imported' };
  if (before !== 'not' && COMPARISON.test(before)) return { type: 'compared' };
  const key = AFTER_KEY.test(before) && name !== '' ? name : undefined;
  return { type: 'passed', key, canBeKey: cursor.peek()?.type === 'word' || /^[,\n]?$/.test(before) };
}

/** Tells the same from the token after it. */
export function isKeyOrCompared(cursor: Cursor, canBeKey: boolean): boolean {
  return (canBeKey && AFTER_KEY.test(cursor.text())) || COMPARISON.test(cursor.text());
}
