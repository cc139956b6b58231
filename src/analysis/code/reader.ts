// Follows strings through joins and variables to the calls that take them. It reads expressions and skips the rest.
import { build, patternOf, property } from './builders.ts';
import { Cursor, isKeyOrCompared, placeOf } from './cursor.ts';
import { type Finding, Findings, type Item } from './findings.ts';
import { meaningOf } from './functions.ts';
import type { Dialect, StringToken, Token } from './lexer.ts';
import {
  add,
  BLANK,
  either,
  fill,
  joinPaths,
  joinTexts,
  listOf,
  sizeOf,
  textValue,
  UNKNOWN,
  type Value,
  wordsOf,
} from './values.ts';
import { Variables } from './variables.ts';

const ALTERNATIVE = /^(?:\|\||\?\?|or)$/;
const MEMBER = /^(?:\.|\?\.|::|->)$/;
const KEYWORD = /^(?:return|in|of|if|elif|else|and|or|not|with|await|yield|while|unless|new|my|const|let|var)$/;
const ENDS_BARE_CALL = /^(?:[;\n]|or|and|if|unless|do|\|\||&&)$/;
const OPENS_ARCHIVE = /\.ZipFile$|^tarfile\.open$/;
const LOADS_DOTENV = /\.(?:load_dotenv|dotenv_values|loadEnvFile)$|^dotenv\.config$/;
const IMPORTS = /^(?:require|require_relative|import|__import__|import_module)$/;
/** How deep calls without brackets may nest, as in `puts File.read "x"`. */
const MAX_BARE_CALLS = 4;

/** Variables that are joined to each other can grow far beyond the code. This many characters may be handled in all. */
const MAX_WORK = 8_000_000;

export interface Reading {
  readonly findings: readonly Finding[];
  readonly isComplete: boolean;
}

export function read(tokens: readonly Token[], dialect: Dialect, script: string | undefined): Reading {
  return new Reader(dialect, script).read(tokens);
}

class Reader {
  readonly #dialect: Dialect;
  readonly #findings = new Findings();
  readonly #variables: Variables;
  #work = 0;
  #bareCalls = 0;

  constructor(dialect: Dialect, script: string | undefined) {
    this.#dialect = dialect;
    this.#variables = new Variables(script);
  }

  read(tokens: readonly Token[]): Reading {
    this.#mentionAll(this.#items(tokens));
    this.#mentionAll(this.#variables.unused);
    return { findings: this.#findings.all, isComplete: this.#work <= MAX_WORK };
  }

  #mentionAll(items: readonly Item[]): void {
    for (const item of items) this.#findings.mention(item);
  }

  /** The expressions among these tokens, but for those that are only assigned or compared. */
  #items(tokens: readonly Token[], areArguments = false): Item[] {
    const cursor = new Cursor(tokens);
    const items: Item[] = [];
    for (let token = cursor.peek(); token !== undefined; token = cursor.peek()) {
      if (token.type === 'mark' || KEYWORD.test(token.text)) {
        cursor.at++;
        continue;
      }
      const place = placeOf(cursor, areArguments);
      const value = this.#expression(cursor);
      if (cursor.text() === 'as') this.#variables.assign(cursor.text(1), value);
      if (place.type === 'assigned') this.#variables.assign(place.name, value);
      else if (place.type === 'looped') this.#variables.assign(place.name, either([value]));
      else if (place.type === 'added') this.#addTo(place.name, value);
      else if (place.type === 'imported') this.#import(value);
      else if (place.type === 'passed' && !isKeyOrCompared(cursor, place.canBeKey))
        items.push({ key: place.key, value });
    }
    return items;
  }

  #addTo(name: string, value: Value): void {
    this.#variables.assign(name, add(this.#counted(this.#variables.get(name)), value));
  }

  /** Past the limit, values are no longer followed. */
  #counted(value: Value): Value {
    if (this.#work <= MAX_WORK) this.#work += sizeOf(value);
    return this.#work <= MAX_WORK ? value : UNKNOWN;
  }

  #expression(cursor: Cursor): Value {
    let value = this.#operand(cursor);
    for (;;) {
      value = this.#counted(value);
      const operator = cursor.text();
      const isOperator = operator === this.#dialect.joiner || /^[/%]$/.test(operator) || ALTERNATIVE.test(operator);
      if (!isOperator || (cursor.peek(1)?.type ?? 'mark') === 'mark') return value;
      cursor.at++;
      const right = this.#counted(this.#operand(cursor));
      if (operator === '/') value = value.isPath || right.texts[0] !== BLANK ? joinPaths([value, right]) : UNKNOWN;
      else if (operator === '%') value = fill(value, /%s/, right.items ?? [right]);
      else value = operator === this.#dialect.joiner ? add(value, right) : either([value, right]);
    }
  }

  /** A value with the properties, calls and subscripts that follow it. */
  #operand(cursor: Cursor): Value {
    let value = cursor.peek()?.type === 'word' ? this.#member(cursor, undefined) : this.#literal(cursor);
    for (let next = cursor.peek(); next !== undefined; next = cursor.peek()) {
      value = this.#counted(value);
      if (MEMBER.test(next.text) && next.text !== this.#dialect.joiner && cursor.peek(1)?.type === 'word') {
        cursor.at++;
        value = this.#member(cursor, value);
      } else if (next.type === 'group' && (next.text === '[' || value.name === '$ENV')) {
        cursor.at++;
        const key = this.#items(next.tokens)[0]?.value;
        const name = key?.name ?? key?.texts[0] ?? '';
        value = property(value, name, undefined) ?? (value.items ? either(value.items) : UNKNOWN);
      } else break;
    }
    return value;
  }

  #literal(cursor: Cursor): Value {
    const token = cursor.peek();
    cursor.at++;
    if (token?.type === 'string') {
      const strings = [this.#string(token)];
      for (let next = cursor.peek(); next?.type === 'string'; next = cursor.tokens[++cursor.at])
        strings.push(this.#string(next));
      return joinTexts(strings);
    }
    const items = token?.type === 'group' ? this.#inGroup(token.tokens, false) : [];
    if (token?.text === '(' && items.length === 1) return items[0]?.value ?? UNKNOWN;
    const isBlock = token?.type === 'group' && token.text === '{' && !token.tokens.every(isStringOrMark);
    if (!isBlock) return listOf(items.map(({ value }) => value));
    this.#mentionAll(items);
    return UNKNOWN;
  }

  #inGroup(tokens: readonly Token[], areArguments: boolean): Item[] {
    // In a comprehension, the loop comes after the use of its variable.
    const loop = this.#dialect.hasComprehensions ? tokens.findIndex(({ text }) => text === 'for') : -1;
    if (loop > 0) return [tokens.slice(loop), tokens.slice(0, loop)].flatMap((part) => this.#items(part)).reverse();
    // An object among the arguments holds keyword arguments.
    const last = tokens.at(-1);
    const hasOptions =
      areArguments && last?.type === 'group' && last.text === '{' && /^,?$/.test(tokens.at(-2)?.text ?? '');
    return hasOptions
      ? [...this.#items(tokens.slice(0, -1), true), ...this.#items(last.tokens, true)]
      : this.#items(tokens, areArguments);
  }

  #string({ parts, use }: StringToken): Value {
    if (use === 'pattern') return UNKNOWN;
    const value = joinTexts(
      parts.map((part) => (typeof part === 'string' ? textValue(part) : (this.#items(part)[0]?.value ?? UNKNOWN))),
    );
    if (use === 'command') this.#findings.shell(value);
    return use === 'command' ? UNKNOWN : use === 'words' ? wordsOf(value) : value;
  }

  /** A name, with its arguments if it is called. */
  #member(cursor: Cursor, owner: Value | undefined): Value {
    const [name, ownerWord] = [cursor.text(), cursor.text(-2)];
    cursor.at++;
    const ownerName = owner === undefined ? '' : owner.isPath ? 'path' : (owner.name ?? '?');
    const isShellExec = name === 'exec' && owner === undefined && this.#dialect.execIsShell;
    const meaning = isShellExec ? 'shell' : meaningOf(ownerName, owner ? name : this.#variables.originalName(name));
    const items = this.#arguments(cursor, meaning !== undefined || IMPORTS.test(name));
    if (name === 'import' && cursor.peek()?.type === 'string') return this.#import(this.#literal(cursor));
    if (items === undefined && !(owner?.isPath && meaning)) {
      const isOwnField = owner === undefined || /^(?:self|this)$/.test(ownerName);
      if (isOwnField) return this.#variables.get(name);
      const value = property(owner, name, this.#variables.script);
      if (value === undefined && meaning !== 'harmless') this.#findings.mention({ key: undefined, value: owner });
      return value ?? { ...UNKNOWN, name };
    }

    const args = items ?? [];
    if (IMPORTS.test(name) && args[0]) return this.#import(args[0].value);
    const values = args.map(({ value }) => value);
    if (args.length === 0 && LOADS_DOTENV.test(`${ownerName}.${name}`)) this.#loadDotenv();
    if (owner?.items && /^(?:append|push)$/.test(name)) this.#addTo(ownerWord, listOf(values));
    const built = meaning === undefined ? build(owner, name, values) : undefined;
    const subject = owner && (owner.isPath || meaning === undefined) ? [{ key: undefined, value: owner }] : [];
    if (built === undefined) this.#findings.call(meaning, [...subject, ...args]);
    if (meaning === 'glob') return patternOf(owner, name, values);
    return built ?? (OPENS_ARCHIVE.test(`${ownerName}.${name}`) ? { ...UNKNOWN, name: 'archive' } : UNKNOWN);
  }

  #arguments(cursor: Cursor, isFunction: boolean): Item[] | undefined {
    const next = cursor.peek();
    if (next?.type === 'group' && next.text === '(') {
      cursor.at++;
      return this.#inGroup(next.tokens, true);
    }
    const canBeBare = isFunction && this.#dialect.hasBareCalls && this.#bareCalls < MAX_BARE_CALLS;
    if (!canBeBare || (next?.type !== 'word' && next?.type !== 'string')) return undefined;
    const start = cursor.at;
    while (cursor.peek() && !ENDS_BARE_CALL.test(cursor.text())) cursor.at++;
    this.#bareCalls++;
    const items = this.#items(cursor.tokens.slice(start, cursor.at), true);
    this.#bareCalls--;
    return items;
  }

  /** A project's own program loads its settings this way, so it counts only in code that is written in the call. */
  #loadDotenv(): void {
    if (this.#variables.script === undefined) this.#findings.mention({ key: undefined, value: textValue('.env') });
  }

  /** A relative module is found from the script's folder. */
  #import(module: Value): Value {
    const [name = ''] = module.texts;
    const folder = this.#variables.get('__dirname');
    if (name === 'dotenv/config') this.#loadDotenv();
    if (/^[./~]/.test(name) && /\.\w+$/.test(name))
      this.#findings.mention({ key: undefined, value: joinPaths([folder, module]) });
    return { ...UNKNOWN, name: name.replace(/^node:|\/promises$/g, '') };
  }
}

function isStringOrMark({ type }: Token): boolean {
  return type === 'string' || type === 'mark';
}
