import { type Arg, guessOf, known, unknown } from '../../arg.ts';
import { type Content, itemsOf, OPAQUE, SILENT } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { ANY_NAMES, eachOf, fillIn, printsSomeOfIt } from './found-commands.ts';

/** Past about this much, xargs starts the command again with the rest. */
const MAX_LINE_LENGTH = 100_000;
const DELIMITERS: Readonly<Record<string, string>> = { '\\n': '\n', '\\0': '\0', '\\t': '\t' };
const WORD = /(?:[^\s"'\\]|\\.|"[^"\n]*"|'[^'\n]*')+/g;

export function xargs(run: Invocation): void {
  const command = run.operands.length > 0 ? run.operands : [known('echo')];
  const mark = run.has('-I', '-i') ? (run.values('-I', '-i').at(-1) ?? known('{}')) : undefined;
  const start = (words: readonly Arg[]): void => run.start(words, { stdin: run.has('-a', '-o') ? OPAQUE : SILENT });
  // Such a command opens nothing, so the search before it need not be followed.
  if (command[0]?.text === 'echo' && !'echo'.includes(mark?.text ?? '{}')) {
    start([...command, ANY_NAMES]);
    return;
  }

  const names = namesGiven(run, run.has('-a') ? OPAQUE() : run.context.stdin(), mark !== undefined);
  printsSomeOfIt(run);
  // With no input it still runs the command once, and `grep -r` then searches the working folder.
  if (!mark && !run.has('-r') && names?.every((name) => name.known && name.optional))
    run.start(command, { stdin: SILENT, denialsOnly: true });
  if (mark === undefined) for (const batch of batchesOf(run, names)) start([...command, ...batch]);
  else if (!mark.known || mark.text === '')
    run.runsUnknownCode(mark.text, 'what it replaces cannot be known beforehand');
  else for (const name of eachOf(names)) start(command.map((word) => fillIn(word, mark.text, name)));
  // GNU xargs drops `-I` when one of these follows it.
  if (mark && run.has('-n', '-L', '-l') && !isOneAtATime(run)) start([...command, ...(names ?? [ANY_NAMES])]);
}

/** The arguments that xargs makes of its input. */
function namesGiven(run: Invocation, content: Content, byLine: boolean): Arg[] | undefined {
  const delimiter = run.has('-0') ? '\\0' : run.values('-d').at(-1)?.text;
  if (content.type === 'text' && !content.value.known) {
    const { shape, text } = content.value;
    return [
      shape === 'any' || delimiter
        ? { ...unknown(text, 'any', guessOf(content.value).trim()), splits: true }
        : unknown('…', shape),
    ];
  }
  if (delimiter !== undefined) {
    const separator = DELIMITERS[delimiter] ?? delimiter;
    // Where lines may be missing, only a line's own end is a known place to cut.
    const isCutKnown =
      content.type !== 'some-lines' || content.text === '' || separator === (content.text.includes('\0') ? '\0' : '\n');
    const isUsable = separator.length === 1 && isCutKnown && !(run.has('-0') && run.has('-d'));
    const names = isUsable ? itemsOf(content, separator) : undefined;
    return names?.some(({ text }) => text.includes('\0')) ? undefined : names;
  }
  const lines = itemsOf(content, '\n');
  if (lines === undefined || lines.some(({ text }) => /[^ \t]/.test(text.replace(WORD, '')) || text.includes('\0')))
    return undefined;
  return lines.flatMap((line) => {
    const words = byLine ? [line.text.trimStart()].filter(Boolean) : (line.text.match(WORD) ?? []);
    return words.map((word) => ({ ...line, text: word.replace(/\\(.)|"([^"]*)"|'([^']*)'/g, '$1$2$3') }));
  });
}

function isOneAtATime(run: Invocation): boolean {
  return run.values('-n').at(-1)?.text === '1' && !run.has('-L', '-l');
}

function batchesOf(run: Invocation, names: readonly Arg[] | undefined): (readonly Arg[])[] {
  if (isOneAtATime(run)) return eachOf(names).map((name) => [name]);
  if (names === undefined) return [[ANY_NAMES]];
  const isCut =
    run.has('-n', '-L', '-l', '-s', '-E', '-e') ||
    names.reduce((sum, { text }) => sum + text.length + 1, 0) > MAX_LINE_LENGTH;
  if (names.length <= 1 && names[0]?.known !== false) return [eachOf(names)];
  // Any name may then be the first or the last of a run.
  return [isCut ? names.map((name) => (name.known ? { ...name, optional: true } : name)) : names];
}
