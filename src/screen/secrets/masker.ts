import { printable } from '../../core/text.ts';
import { type KnownValue, ValueIndex } from './known-values.ts';
import { maskOf, type Span } from './masks.ts';
import { PRIVATE_KEY } from './private-keys.ts';
import { findShapes } from './shapes.ts';

/** Where a secret is and what it is called. It never holds the value, so it can be logged. */
export interface SecretFinding extends Span {
  readonly line: number;
}

export interface Masked {
  readonly text: string;
  readonly findings: readonly SecretFinding[];
}

const JSON_SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LINE_BREAK = /^(?:\s|\\+[nr]){0,16}$/;

/** Finds and masks the values that it is given, and whatever has the shape of a credential. */
export class Masker {
  readonly #values: readonly KnownValue[];
  #index: ValueIndex | undefined;

  constructor(values: readonly KnownValue[] = []) {
    this.#values = values;
  }

  /** In order, and never overlapping. */
  find(text: string): SecretFinding[] {
    return withLines(text, merged(text, [...this.#knownIn(text), ...findShapes(text)]));
  }

  findKnown(text: string): SecretFinding[] {
    return withLines(text, merged(text, this.#knownIn(text)));
  }

  /** Valid JSON stays valid. */
  mask(text: string): Masked {
    const findings = this.find(text);
    if (findings.length === 0) return { text, findings };
    const masked = covered(text, findings);
    const isBroken = !isJsonDocument(masked) && isJsonDocument(text);
    return { text: isBroken ? text.replace(JSON_SCALAR, (scalar) => this.#maskScalar(scalar)) : masked, findings };
  }

  #knownIn(text: string): Span[] {
    this.#index ??= new ValueIndex(this.#values);
    return this.#index.find(text);
  }

  /** The slow way, for a secret that is a JSON number or that seems to start inside an escape. */
  #maskScalar(scalar: string): string {
    const content: string = scalar.startsWith('"') ? JSON.parse(scalar) : scalar;
    const findings = this.find(content);
    return findings.length === 0 ? scalar : JSON.stringify(covered(content, findings));
  }
}

export function describeSecret({ name, source }: Pick<Span, 'name' | 'source'>): string {
  return printable(source === undefined ? `a credential (${name})` : `the value of ${name} in ${source}`);
}

/** Joins spans that overlap, and the lines of one key. A known value gives its name, which says more than a shape's. */
function merged(text: string, spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (last && (span.start < last.end || continuesKey(text, last, span))) {
      const named = last.kind === 'known' || span.kind === 'shape' ? last : span;
      result[result.length - 1] = { ...named, start: last.start, end: Math.max(last.end, span.end) };
    } else result.push(span);
  }
  return result;
}

function continuesKey(text: string, last: Span, next: Span): boolean {
  return last.name === PRIVATE_KEY && next.name === last.name && LINE_BREAK.test(text.slice(last.end, next.start));
}

function withLines(text: string, spans: readonly Span[]): SecretFinding[] {
  if (spans.length === 0) return [];
  let [line, lineEnd] = [1, text.indexOf('\n')];
  return spans.map((span) => {
    for (; lineEnd !== -1 && lineEnd < span.start; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return { ...span, line };
  });
}

function covered(text: string, spans: readonly Span[]): string {
  const pieces = spans.map(({ start, name }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + maskOf(name));
  return pieces.join('') + text.slice(spans.at(-1)?.end);
}

function isJsonDocument(text: string): boolean {
  if (!/^\s*["[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
