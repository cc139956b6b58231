// Splits code into words, marks, strings and bracketed groups in one pass. It never fails: what it misreads is a mark.

export type Token =
  | { readonly type: 'word' | 'mark'; readonly text: string }
  /** A group's text is its opening bracket. */
  | { readonly type: 'group'; readonly text: string; readonly tokens: readonly Token[] }
  | StringToken;

export interface StringToken {
  readonly type: 'string';
  readonly text: '';
  /** Plain text, and the code that is put into it. */
  readonly parts: (string | readonly Token[])[];
  readonly use: Quote['use'];
}

/** How a string that has just been opened goes on. */
export interface Quote {
  /** A bracket is closed by its partner, a heredoc by a line of just this, and anything else by itself. */
  readonly delimiter: string;
  /** Where code starts inside it. A match that ends in `{` goes on to the closing brace. */
  readonly embeds?: RegExp | undefined;
  readonly use?: 'command' | 'words' | 'pattern' | undefined;
  readonly isRaw?: boolean;
  readonly isOneLine?: boolean;
  readonly isHeredoc?: boolean;
  readonly hasReplacement?: boolean;
}

/** The patterns are sticky, and none matches empty text. */
export interface Dialect {
  /** Blanks and comments. */
  readonly ignored: RegExp;
  readonly word: RegExp;
  /** What may open a string. */
  readonly opening: RegExp;
  readonly quote: (opening: string, previous: Token | undefined) => Quote | undefined;
  /** The operator that joins two strings. */
  readonly joiner: string;
  /** A function may be called without brackets. */
  readonly hasBareCalls?: boolean;
  readonly hasComprehensions?: boolean;
  /** `exec` runs a command, and not code. */
  readonly execIsShell?: boolean;
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const MARK = /[=!]==?|[=!]~|[<>+.]=|=>|->|::|\?[.?]|\|\||&&|\.\.\.?|./sy;
const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|[0-7]{3}|.|$)/isy;
const LINE = /[^\n]*\n?/y;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '' };
/** Deeper brackets are plain marks, so the strings in them are still seen. */
const MAX_DEPTH = 40;

export function tokenise(text: string, dialect: Dialect): Token[] {
  return new Lexer(text, dialect, 0).tokensUntil(undefined);
}

class Lexer {
  readonly #text: string;
  readonly #dialect: Dialect;
  #depth: number;
  #at = 0;
  /** Heredocs whose text starts on the next line. */
  #heredocs: { readonly token: StringToken; readonly quote: Quote }[] = [];

  constructor(text: string, dialect: Dialect, depth: number) {
    this.#text = text;
    this.#dialect = dialect;
    this.#depth = depth;
  }

  tokensUntil(closer: string | undefined): Token[] {
    const tokens: Token[] = [];
    this.#depth++;
    while (this.#at < this.#text.length) {
      if (this.#take(this.#dialect.ignored) !== undefined) continue;
      const token = this.#token(tokens.at(-1));
      if (token.type === 'mark' && token.text === closer) break;
      if (token.text === '\n') this.#readHeredocs();
      if (token.text !== '\n' || closer === undefined || closer === '}') tokens.push(token);
    }
    this.#depth--;
    return tokens;
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#text)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #token(previous: Token | undefined): Token {
    const start = this.#at;
    const opening = this.#take(this.#dialect.opening);
    const quote = opening === undefined ? undefined : this.#dialect.quote(opening, previous);
    if (quote) return this.#string(quote);
    this.#at = start;

    const word = this.#take(this.#dialect.word);
    if (word !== undefined) return { type: 'word', text: word };
    const text = this.#take(MARK) ?? '';
    const isGroup = '([{'.includes(text) && this.#depth < MAX_DEPTH;
    return isGroup ? { type: 'group', text, tokens: this.tokensUntil(CLOSERS[text]) } : { type: 'mark', text };
  }

  #string(quote: Quote): StringToken {
    const token: StringToken = { type: 'string', text: '', parts: [], use: quote.use };
    if (quote.isHeredoc) this.#heredocs.push({ token, quote });
    else this.#readString(token, quote);
    // What follows the pattern of `s/a/b/` is a second string, unless it brings its own brackets.
    if (quote.hasReplacement && !CLOSERS[quote.delimiter]) this.#readString(token, quote);
    return token;
  }

  #readString({ parts }: StringToken, { delimiter, embeds, isRaw, isOneLine, use }: Quote): void {
    const closer = CLOSERS[delimiter] ?? delimiter;
    let [text, nesting, isInClass] = ['', 0, false];
    while (this.#at < this.#text.length) {
      const character = this.#text.charAt(this.#at);
      if (isOneLine && character === '\n') break;
      if (closer !== '' && nesting === 0 && !isInClass && this.#text.startsWith(closer, this.#at)) {
        this.#at += closer.length;
        break;
      }
      const embedded = embeds && '{$#'.includes(character) ? this.#embedded(embeds) : undefined;
      if (embedded) {
        parts.push(text, embedded);
        text = '';
      } else if (character === '\\') {
        const sequence = this.#take(ESCAPE) ?? '';
        text += isRaw ? sequence : decode(sequence);
      } else {
        if (closer !== delimiter) nesting += Number(character === delimiter) - Number(character === closer);
        if (use === 'pattern' && isOneLine) isInClass = character === '[' || (isInClass && character !== ']');
        text += character;
        this.#at++;
      }
    }
    parts.push(text);
  }

  /** `${code}` and its kin, or a bare variable. */
  #embedded(embeds: RegExp): Token[] | undefined {
    const start = this.#depth < MAX_DEPTH ? this.#take(embeds) : undefined;
    if (start === undefined) return undefined;
    return start.endsWith('{') ? this.tokensUntil('}') : tokenise(start, this.#dialect);
  }

  #readHeredocs(): void {
    for (const { token, quote } of this.#heredocs.splice(0)) {
      let body = '';
      for (
        let line = this.#take(LINE);
        line && line.trim().replace(/;$/, '') !== quote.delimiter;
        line = this.#take(LINE)
      )
        body += line;
      new Lexer(body, this.#dialect, this.#depth + 1).#readString(token, { ...quote, delimiter: '' });
    }
  }
}

function decode(sequence: string): string {
  const body = sequence.slice(1);
  if (body.length <= 1) return SHORT_ESCAPES[body] ?? body;
  return String.fromCharCode(/^\d/.test(body) ? Number.parseInt(body, 8) : Number.parseInt(body.slice(1), 16));
}
