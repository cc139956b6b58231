// What can be said of the output of some common programs, so that the words made from it need not be asked about.
import { type Arg, concat, isNumber, known, unknown } from '../../../arg.ts';
import { OPAQUE, shapedStream, someLinesOf, textStream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';

/** Each line of a longer sequence would be followed through a loop's body, to little gain. */
const MAX_SEQUENCE = 20;
const NUMERIC_FIELD = /^%[YymdHIMSsjNuwUWV]$/;

/** `head`, `tail` and `uniq` pass on whole lines, unless an option makes them cut or add to them. */
export function wholeLines(run: Invocation): void {
  const { operands, unlisted } = run.parsed;
  if (operands.length + unlisted.length === 0 && !run.has('--bytes')) run.output = someLinesOf(run.context.stdin);
}

/** For `uniq` and `xxd`, whose second operand is their output. */
export function writesSecond(run: Invocation): void {
  if (run.operands[1]) run.edits(run.operands[1]);
}

/** A count is still a count after `tr -d ' '`. */
export function tr(run: Invocation): void {
  if (!run.has('--delete')) return;
  run.output = () => {
    const input = run.context.stdin();
    return input.type === 'text' && isNumber(input.value) ? shapedStream('number')() : OPAQUE();
  };
}

export function seq(run: Invocation): void {
  if (run.parsed.rest.length > run.operands.length || !run.operands.every(isNumber)) return;
  const [last = Number.NaN, first = 1, third] = run.operands.map(({ text }) => Number(text)).reverse();
  const length = last - first + 1;
  const isShort = third === undefined && length > 0 && length <= MAX_SEQUENCE && Number.isSafeInteger(last);
  run.output = isShort
    ? textStream(Array.from({ length }, (_, index) => `${first + index}\n`).join(''))
    : shapedStream('number');
}

export function date(run: Invocation): void {
  const [format, other] = run.operands;
  // An operand that is no format is the time to set.
  if (run.operands.some(({ text }) => !text.startsWith('+')) && !run.has('-j')) run.is('system');
  if (!format?.known || other || !format.text.startsWith('+') || run.has('--file')) return;
  const parts = format.text.slice(1).replaceAll('%F', '%Y-%m-%d').replaceAll('%T', '%H:%M:%S').split(/(%.?)/);
  if (parts.some((part) => part.startsWith('%') && !NUMERIC_FIELD.test(part))) return;
  // The call could choose another time, or wait for a second or a minute to come round.
  const isStamped = run.parsed.options.every(({ rule }) => rule.names.includes('-u')) && /%[sYF]/.test(format.text);
  const fields = parts.map(
    (part): Arg => (part.startsWith('%') ? { ...unknown(part, 'number'), isStamped } : known(part)),
  );
  run.output = textStream(concat([...fields, known('\n')]));
}

export function id(run: Invocation): void {
  if (run.has('-u', '-g')) run.output = shapedStream(run.has('-n') ? 'word' : 'number');
}
