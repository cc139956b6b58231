import { type Arg, type Content, concat, isNumber, known, type Shape, type Stream, unknown } from './arg.ts';

// A word can hold a stream, and a stream a word, so the types are declared together.
export type { Content, Stream };

export const OPAQUE: Stream = () => ({ type: 'opaque' });
export const DOWNLOAD: Stream = () => ({ type: 'download' });
export const TERMINAL: Stream = () => ({ type: 'terminal' });
export const SILENT: Stream = textStream('');

export function textStream(value: Arg | string): Stream {
  return () => ({ type: 'text', value: typeof value === 'string' ? known(value) : value });
}

/** One line that cannot be known, but is harmless in form. */
export function shapedStream(shape: Shape): Stream {
  return textStream(concat([unknown('…', shape), known('\n')]));
}

/** What a filter that only drops or reorders lines leaves of its input. */
export function someLinesOf(input: Stream): Stream {
  return () => {
    const content = input();
    if (content.type === 'file') return { type: 'opaque' };
    if (content.type !== 'text') return content;
    if (content.value.known) return { type: 'some-lines', text: content.value.text, narrow: content.narrow };
    return content.value.shape === 'any' ? { type: 'opaque' } : content;
  };
}

/** The names in a stream, as `xargs` or `while read` would get them. Undefined when they cannot be known. */
export function itemsOf(content: Content, separator: string | RegExp): Arg[] | undefined {
  const isExact = content.type === 'text' && content.value.known;
  if (!isExact && content.type !== 'some-lines') return undefined;
  const items = (content.type === 'text' ? content.value.text : content.text).split(separator);
  if (items.at(-1) === '') items.pop();
  return items.map((text) => ({ known: true, text, optional: !isExact, narrow: content.narrow }));
}

/** Collects what the commands of a substitution or of one side of a pipe print. */
export class Sink {
  /** False once a command may or may not have run. */
  certain = true;
  readonly #streams: Stream[] = [];

  add(stream: Stream): void {
    if (stream !== SILENT) this.#streams.push(stream);
  }

  readonly stream: Stream = () => {
    const contents = this.#streams.map((stream) => stream());
    const [first] = contents;
    if (first !== undefined && contents.length === 1 && (this.certain || first.type === 'download')) return first;
    const values = contents.flatMap((content) => (content.type === 'text' ? [content.value] : []));
    if (values.length === contents.length && (this.certain || values.length === 0)) return textStream(concat(values))();
    if (values.length === contents.length && values.every(isNumber)) return shapedStream('number')();

    const lines = contents.map(wholeLines);
    return lines.includes(undefined)
      ? { type: 'opaque', parts: contents }
      : { type: 'some-lines', text: lines.join('') };
  };
}

function wholeLines(content: Content): string | undefined {
  const text =
    content.type === 'text' && content.value.known
      ? content.value.text
      : content.type === 'some-lines'
        ? content.text
        : undefined;
  return text === '' || text?.endsWith('\n') ? text : undefined;
}
