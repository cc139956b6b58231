import type { ParsedScript, Word, WordPart } from 'unbash';
import { type Arg, concat, known, unknown } from '../arg.ts';
import { type Content, itemsOf, OPAQUE, Sink, type Stream } from '../stream.ts';
import { judgeArithmetic } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { asPart, fieldsOf, type Piece } from './fields.ts';
import { type Frame, Input, subshell } from './frame.ts';
import { breaksExpansion, hidesCode } from './misreadings.ts';
import { blur } from './outcome.ts';
import { needsBash, unknowable } from './own-accesses.ts';
import { expandParameter } from './parameters.ts';
import type { State } from './state.ts';
import { expandTildes } from './tildes.ts';
import type { WordReader } from './variables.ts';

const PLAIN = /^[\w@%+=:,./^-]+$/;
/** The descriptor that bash gives the first process substitution. */
const SUBSTITUTED = '/dev/fd/63';

/** Expands words as bash would, following the commands inside them. Expansions such as `${x:=y}` change `state`. */
export class Expander implements WordReader {
  readonly frame: Frame;
  state: State;

  constructor(frame: Frame, state: State) {
    this.frame = frame;
    this.state = state;
  }

  /** The words that one word of a command becomes. */
  fields(word: Word): Arg[] {
    if (PLAIN.test(word.text)) return [known(word.text)];
    const hasBraces = word.parts?.some(({ type }) => type === 'BraceExpansion');
    if (hasBraces) needsBash(this.frame, this.state, word.text);
    const words = hasBraces ? expandBraces(word) : [word];
    if (words === undefined) return [{ ...unknown(this.text(word).text), splits: true }];
    if (hasBraces) this.frame.budget.spendOnWords(words);
    return words.flatMap((each) => {
      const [only, second] = each.parts ?? [];
      if (only?.type !== 'CommandExpansion' || second)
        return fieldsOf(this.pieces(each, false), this.frame, this.state);
      // Names that a search found keep the means to narrow it.
      const content = this.#output(only.script, only.text)();
      const lines = content.type === 'text' && content.narrow ? itemsOf(content, '\n') : undefined;
      return (lines ?? [substituted(content, only.text)]).flatMap((value) =>
        fieldsOf([{ value, mode: 'split' }], this.frame, this.state),
      );
    });
  }

  /** A word where nothing is split or globbed, such as the value of an assignment. */
  text(word: Word, isAssigned = false): Arg {
    return PLAIN.test(word.text) ? known(word.text) : joined(this.pieces(word, false, isAssigned));
  }

  quotedText(parts: readonly WordPart[]): Arg {
    return joined(parts.flatMap((part) => this.#part(part, true)));
  }

  pieces(word: Word, quoted: boolean, isAssigned = false): Piece[] {
    if (breaksExpansion(word.text) || (!quoted && (word.parts ?? [word]).some(hidesCode)))
      unknowable(this.frame, this.state, [word.text], 'this word is not understood');
    const pieces =
      word.parts?.flatMap((part) => this.#part(part, quoted)) ?? (quoted ? [asQuoted(word.value)] : bare(word.text));
    return quoted || !word.text.includes('~')
      ? pieces
      : expandTildes(pieces, isAssigned || /^[A-Za-z_]\w*\+?=/.test(word.text), this);
  }

  /** For what bash may skip, or expand in another process: what that assigns becomes unknown. */
  perhaps<T>(expand: () => T): T {
    const before = this.state;
    const result = expand();
    this.state = blur(before, this.state);
    return result;
  }

  #part(part: WordPart, quoted: boolean): Piece[] {
    const mode = quoted ? 'quoted' : 'split';
    if (part.type === 'AnsiCQuoted' || part.type === 'LocaleString') needsBash(this.frame, this.state, part.text);
    switch (part.type) {
      case 'Literal':
        return quoted ? [asQuoted(part.value)] : bare(part.text);
      case 'SingleQuoted':
        // In a here-document's `${x:-'…'}` they are no quotes, though the parser takes them so.
        if (quoted && /[$`]/.test(part.text))
          unknowable(this.frame, this.state, [part.text], 'its quotes are ambiguous');
        return [asQuoted(quoted ? part.text : part.value)];
      case 'AnsiCQuoted':
        // In `"${x:-$'…'}"` bash decodes the text and then expands what comes out.
        if (quoted && /[$`\\"}]/.test(part.value))
          unknowable(this.frame, this.state, [part.text], 'its quotes are ambiguous');
        // Bash cuts the text at a NUL, and puts raw bytes together into characters.
        return /\\(?:x[89a-f]|[23]\d\d)/i.test(part.text)
          ? [{ value: unknown(part.text), mode: 'quoted' }]
          : [asQuoted(part.value.replace(/\0.*/s, ''))];
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.length === 0 ? [asQuoted('')] : part.parts.flatMap((inner) => this.#part(inner, true));
      case 'Glob':
      case 'BraceExpansion': {
        if (!part.parts) return quoted ? [asQuoted(part.text)] : bare(part.text);
        const inner = part.parts.flatMap((each) => this.#part(each, quoted));
        return [...bare(part.text.slice(0, 1)), ...inner, ...bare(part.text.slice(-1))];
      }
      case 'ExtendedGlob':
        for (const inner of part.parts ?? []) this.#part(inner, false);
        return [{ value: unknown(part.text), mode }];
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        return expandParameter(part, quoted, this);
      case 'ArithmeticExpansion':
        judgeArithmetic(part.expression, part.text, this);
        return [{ value: unknown(part.text, 'number'), mode }];
      case 'CommandExpansion':
        return [{ value: substituted(this.#output(part.script, part.text)(), part.text), mode }];
      case 'ProcessSubstitution': {
        // What the command in `>(…)` prints joins the output around it.
        if (part.operator === '>') this.frame.sink?.add(OPAQUE);
        const stdin = part.operator === '>' ? new Input(OPAQUE) : this.frame.stdin;
        return [
          {
            value: { known: true, text: SUBSTITUTED, feeds: this.#output(part.script, part.text, stdin) },
            mode: 'quoted',
          },
        ];
      }
    }
  }

  #output(script: ParsedScript | undefined, text: string, stdin = this.frame.stdin): Stream {
    // `${ command; }` runs in this very shell, and only in bash 5.3.
    if (script === undefined || text.startsWith('${'))
      unknowable(this.frame, this.state, [text], 'this substitution is not understood');
    if (script === undefined) return OPAQUE;
    const sink = new Sink();
    const shell = subshell(this.frame, { sink, stdin });
    shell.interpreter.finishShell(shell, shell.interpreter.runScript(script, shell, this.state));
    return sink.stream;
  }
}

function asQuoted(text: string): Piece {
  return { value: known(text), mode: 'quoted' };
}

/** Unquoted text, in which a backslash quotes the next character. */
function bare(text: string): Piece[] {
  return text
    .replace(/\\./gs, (escaped) => (escaped === '\\\n' ? '' : escaped))
    .split(/\\(.)/su)
    .flatMap((stretch, index): Piece[] =>
      index % 2 === 1 ? [asQuoted(stretch)] : stretch === '' ? [] : [{ value: known(stretch), mode: 'bare' }],
    );
}

function joined(pieces: readonly Piece[]): Arg {
  const [only, second] = pieces;
  if (only !== 'next-word' && only?.value.known === false && !second) return only.value;
  return concat(pieces.map((piece) => (piece === 'next-word' ? known(' ') : asPart(piece.value))));
}

/** What a command substitution leaves: the output without its last newlines. */
function substituted(content: Content, source: string): Arg {
  if (content.type !== 'text') return { ...unknown(source), lines: itemsOf(content, '\n') };
  const trim = (text: string): string => text.replaceAll('\0', '').replace(/(?<!\n)\n+$/, '');
  const { value } = content;
  return value.known ? known(trim(value.text)) : { ...value, text: value.prefix + source, guess: trim(value.guess) };
}
