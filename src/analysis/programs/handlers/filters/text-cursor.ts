/** A place in a text, moved on by sticky patterns. */
export class TextCursor {
  readonly #text: string;
  #position = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get isAtEnd(): boolean {
    return this.#position >= this.#text.length;
  }

  /** What the pattern matches here, if it does. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text)?.[0];
    this.#position += match?.length ?? 0;
    return match;
  }

  /** As many matches as follow one another. Unlike a repeated group, it never backtracks. */
  takeAll(pattern: RegExp): string {
    const start = this.#position;
    while (this.take(pattern));
    return this.#text.slice(start, this.#position);
  }
}
