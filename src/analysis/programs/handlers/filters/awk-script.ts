// Finds where an awk program reads, writes or runs something.
import { type Arg, known, unknown } from '../../../arg.ts';
import { awkTokens } from './awk-tokens.ts';
import type { ScriptEffect } from './script-effects.ts';

/** Without one of these, no awk can do more than filter. */
const MAY_ACT = /system|getline|ARGV|SYMTAB|[@|>]/;
const ENDS_OPERAND = /^(?:[;)},<>]|[<>=!]=|&&|\|\|)$/;
const STARTS_OPERAND = /^(?:[;({},]|&&|\|\|)$/;
const COMPARES = /^[=!]=$/;
/** gawk opens a connection for such a name. */
export const AWK_SOCKET = /^\/inet[46]?\//;

export function readAwkScript(text: string): ScriptEffect[] | undefined {
  if (!MAY_ACT.test(text)) return [];
  // Awks disagree on where `/[/]/` ends, so each reading that is well formed counts.
  const readings = (text.includes('[') ? [true, false] : [true]).flatMap((knowsBrackets) => {
    const tokens = awkTokens(text, knowsBrackets);
    return tokens ? [tokens] : [];
  });
  if (readings.length === 0 || readings.some((tokens) => tokens.includes('@'))) return undefined;
  const effects = readings.flatMap(effectsOf);
  return effects.some(({ target }) => AWK_SOCKET.test(target.text)) ? undefined : effects;
}

function effectsOf(tokens: readonly string[]): ScriptEffect[] {
  const effects: ScriptEffect[] = [];
  // For each open bracket, the redirections that its statement could still take.
  const levels = [{ prints: false, getsLine: false }];
  for (const [at, token] of tokens.entries()) {
    const level = levels.at(-1) ?? { prints: false, getsLine: false };
    const operandAt = (index: number, bound: RegExp, boundAt: number): Arg =>
      stringIn(tokens[index] ?? '', bound.test(tokens[boundAt] ?? ';'));

    if (/^[([{]$/.test(token)) levels.push({ prints: false, getsLine: false });
    else if (/^[)\]}]$/.test(token)) levels.pop();
    else if (token === ';') level.prints = level.getsLine = false;
    else if (token === 'print' || token === 'printf') level.prints = true;
    else if (token === 'getline') level.getsLine = true;
    else if (token === '&&' || token === '||') level.getsLine = false;
    else if (token === 'system') effects.push({ action: 'shell', target: operandAt(at + 2, /^\)$/, at + 3) });
    else if (token === '<' && level.getsLine)
      effects.push({ action: 'read', target: operandAt(at + 1, ENDS_OPERAND, at + 2) });
    else if ((token === '>' || token === '>>') && level.prints)
      effects.push({ action: 'write', target: operandAt(at + 1, /^[;}]$/, at + 2) });
    else if (token === '|' || token === '|&') {
      const isInput = tokens[at + 1] === 'getline';
      const target = isInput ? operandAt(at - 1, STARTS_OPERAND, at - 2) : operandAt(at + 1, /^[;}]$/, at + 2);
      effects.push({ action: 'shell', target });
    } else if (token === 'SYMTAB' || (token === 'ARGV' && !isOnlyCompared(tokens, at)))
      // What is put into ARGV is read as a file.
      effects.push({ action: 'read', target: assignedTo(tokens, at) });
  }
  return effects;
}

/** As in `FILENAME == ARGV[1]`. */
function isOnlyCompared(tokens: readonly string[], at: number): boolean {
  const [before = '', after = ''] = [tokens[at - 1], tokens[at + 4]];
  return tokens[at + 3] === ']' && (COMPARES.test(after) || (COMPARES.test(before) && !/^[-+*/%^=]/.test(after)));
}

function assignedTo(tokens: readonly string[], at: number): Arg {
  const next = tokens.slice(at, at + 12);
  return unknown('ARGV', 'any', next[next.indexOf('=') + 1]?.replace(/^"|"$/g, ''));
}

/** Only a string that stands alone is known. One that is part of an expression still serves as a guess. */
function stringIn(token: string, standsAlone: boolean): Arg {
  if (!token.startsWith('"')) return unknown(token);
  const body = token.slice(1, -1);
  const text = body.replace(/\\(["\\])/g, '$1');
  return standsAlone && !body.replace(/\\["\\]/g, '').includes('\\') ? known(text) : unknown(token, 'any', text);
}
