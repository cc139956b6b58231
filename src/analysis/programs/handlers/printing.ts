// What `echo`, `printf` and `cat` print, so that a pipe into a shell or `xargs` can be followed.
import { type Arg, concat, known } from '../../arg.ts';
import { OPAQUE, type Stream, textStream } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';

const MAX_PRINTED = 1_000_000;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '0': '\0', '\\': '\\' };

/** Undefined when it holds an escape that is not worked out here. */
function unescaped(text: string): string | undefined {
  return /\\(?![nt\\]|0(?!\d))/.test(text.replaceAll('\\\\', ''))
    ? undefined
    : text.replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? '');
}

function isCounted(arg: Arg): boolean {
  return arg.known ? !arg.optional : !arg.splits;
}

export function echo(run: Invocation): void {
  const start = run.operands.findIndex((arg) => !/^-[neE]+$/.test(arg.text));
  const [options, words] = start < 0 ? [run.operands, []] : [run.operands.slice(0, start), run.operands.slice(start)];
  const letters = options.map(({ text }) => text).join('');
  const line = concat([concat(words, ' '), known(letters.includes('n') ? '' : '\n')]);
  if (words.some((word) => word.known && word.optional)) return;
  // Whether plain `echo` reads escapes depends on the shell, so such text is known only with `-e`.
  const text = !line.text.includes('\\')
    ? line
    : /e[^E]*$/.test(letters) && line.known
      ? unescaped(line.text)
      : undefined;
  run.output =
    text === undefined
      ? textStream({ known: false, text: line.text, prefix: '', guess: line.text, shape: 'any', splits: false })
      : textStream(text);
}

export function printf(run: Invocation): void {
  const [format, ...values] = run.operands[0]?.text === '--' ? run.operands.slice(1) : run.operands;
  if (!format?.known || !values.every(isCounted) || /%[^s%]/.test(format.text.replaceAll('%%', ''))) return;
  // The format is used again for each value.
  if (format.text.length * values.length > MAX_PRINTED) return;
  const stretches = format.text
    .split(/(%[s%])/)
    .map((stretch, index) => (index % 2 === 1 ? stretch : unescaped(stretch)));
  if (stretches.includes(undefined)) return;

  const pending = values.toReversed();
  const parts: Arg[] = [];
  do {
    for (const [index, stretch = ''] of stretches.entries()) {
      parts.push(index % 2 === 0 ? known(stretch) : stretch === '%%' ? known('%') : (pending.pop() ?? known('')));
    }
  } while (pending.length > 0 && pending.length < values.length);
  run.output = textStream(concat(parts));
}

export function cat(run: Invocation): void {
  const [file, other] = run.operands;
  if (run.parsed.rest.length > run.operands.length) return;
  if (other) run.output = () => ({ type: 'opaque', parts: run.operands.map((each) => contentOf(run, each)()) });
  else run.output = file === undefined || file.text === '-' ? run.context.stdin : contentOf(run, file);
}

export function contentOf(run: Invocation, file: Arg): Stream {
  const path = run.locate(file)?.real;
  return (file.known && file.feeds) || (path === undefined ? OPAQUE : () => ({ type: 'file', path }));
}
