// How long a call would keep the conversation waiting in `sleep`.
import type { Command, For, SyntaxNode, While } from 'unbash';
import type { Access, CommandAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { isBackground } from '../../core/call.ts';
import { type Analyser, commandsIn, plainText, ShellParts, wordsOf } from './shell-parts.ts';

const UNIT_SECONDS: Readonly<Record<string, number>> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };
const SLEEP_IN_CODE = /\bsleep ?\( ?(\d[\d_.]{0,20}(?: ?\* ?\d[\d_.]{0,20}){0,3}) ?\)/g;
const INTERPRETER = /^(?:python[\d.]*|perl|ruby|php) /;
const LEAVES_LOOP = /\b(?:break|exit|return)\b/;

/** In seconds. Infinite for a sleep that never ends, or whose length cannot be known. */
export function foregroundSleep({ tool, args }: Call, accesses: readonly Access[], analyse: Analyser): number {
  if (tool === 'execute_code') return sleepInCode(String(args.code));
  if (tool !== 'terminal' || isBackground(args)) return 0;
  const longest = longestSleep(accesses);
  return longest === 0 ? 0 : new Timer(new ShellParts(String(args.command), analyse), longest).total;
}

function longestSleep(accesses: readonly Access[]): number {
  return Math.max(0, ...commandsIn(accesses).map(sleepOf));
}

export function sleepOf(access: CommandAccess): number {
  const text = plainText(access);
  if (INTERPRETER.test(text)) return sleepInCode(text);
  if (!text.startsWith('sleep ')) return 0;
  const lengths = access.command.words.slice(1).filter((word) => !word.startsWith('-'));
  return sum(lengths.map(secondsOf));
}

function secondsOf(length: string): number {
  const [, number, unit = ''] = /^\+?([\d.e]+)([smhd]?)$/.exec(length) ?? [];
  const seconds = Number(number) * (UNIT_SECONDS[unit] ?? 1);
  return Number.isNaN(seconds) ? Number.POSITIVE_INFINITY : seconds;
}

function sleepInCode(code: string): number {
  const product = (factors = ''): number =>
    factors.split('*').reduce((result, factor) => result * Number(factor.replaceAll('_', '')), 1);
  return sum([...code.matchAll(SLEEP_IN_CODE)].map(([, factors]) => product(factors) || 0));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

class Timer {
  readonly #parts: ShellParts;
  /** The longest single sleep of the whole call, which stands in for a part that uses the call's variables. */
  readonly #longest: number;
  readonly #awaitsJobs: boolean;

  constructor(parts: ShellParts, longest: number) {
    this.#parts = parts;
    this.#longest = longest;
    this.#awaitsJobs = /(?:^|[;&\n])[ \t]*(?:wait|fg)\b/.test(parts.text);
  }

  get total(): number {
    return this.#time(this.#parts.script);
  }

  #time(node: SyntaxNode): number {
    const times = (nodes: readonly SyntaxNode[]): number[] => nodes.map((each) => this.#time(each));
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
      case 'AndOr':
        return sum(times(node.commands));
      case 'Statement':
        return node.background && !this.#awaitsJobs ? 0 : this.#time(node.command);
      case 'Pipeline':
        return Math.max(...times(node.commands));
      case 'Subshell':
      case 'BraceGroup':
        return this.#time(node.body);
      case 'Redirected':
        return this.#time(node.command);
      case 'If': {
        const branches = [node.then, ...node.elif.map(({ then }) => then), ...(node.else ? [node.else] : [])];
        return this.#time(node.clause) + Math.max(...times(branches));
      }
      case 'For':
      case 'While':
        return this.#loopTime(node);
      case 'Command':
        return this.#commandTime(node);
      case 'Function':
        // Where it is called, and with what, is not followed.
        return this.#time(node.body);
      default:
        return this.#longestIn(node);
    }
  }

  /** A loop that can end early is polling, and only one round of it counts. */
  #loopTime(node: For | While): number {
    const clause = node.type === 'While' ? this.#time(node.clause) : 0;
    const round = clause + this.#time(node.body);
    if (round === 0 || LEAVES_LOOP.test(this.#parts.textOf(node.body))) return round;
    if (node.type === 'For') return round * sum(node.wordlist?.map(({ text }) => valuesIn(text)) ?? [1]);
    const isEndless = node.kind === 'while' && /^(?:true|:|sleep \S+)[\s;]*$/.test(this.#parts.textOf(node.clause));
    return isEndless ? Number.POSITIVE_INFINITY : round;
  }

  #commandTime(node: Command): number {
    const inner = this.#parts.inner(node);
    const time = inner ? new Timer(inner, this.#longest).total : this.#longestIn(node);
    const [program, limit = ''] = wordsOf(node);
    return program === 'timeout' ? Math.min(time, secondsOf(limit) || time) : time;
  }

  #longestIn(node: SyntaxNode): number {
    const accesses = this.#parts.accessesOf(node);
    const isOpen = accesses.some(({ type, action }) => type === 'unknown' && action === 'execute');
    // What a here-document holds lies outside its command.
    const mayHide = isOpen && /^\W*\$|<</.test(this.#parts.textOf(node));
    return mayHide ? this.#longest : Math.min(longestSleep(accesses), this.#longest);
  }
}

/** How many rounds one word of a `for` list makes. */
function valuesIn(word: string): number {
  const [, first = 1, last = 1] =
    /^\{(\d+)\.\.(\d+)\}$/.exec(word) ?? /^(?:\$\(|`)seq (?:(\d+) )?(\d+)[)`]$/.exec(word) ?? [];
  return Math.abs(Number(last) - Number(first)) + 1;
}
