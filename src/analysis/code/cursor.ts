import type { Token } from './lexer.ts';

/** A place in a run of tokens. */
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
