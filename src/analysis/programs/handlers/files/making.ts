// Programs that make files and folders, which later commands of the line may use.
import { type Arg, dropLead, known, leadOf } from '../../../arg.ts';
import { Sink, type Stream } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { contentOf } from '../printing.ts';

const MAX_DEPTH = 64;

/** `a` and `a/b` for `a/b/c`. */
function foldersAbove({ text }: Arg): Arg[] {
  const names = text.replace(/\/$/, '').split('/', MAX_DEPTH);
  return names.slice(1).map((_, index) => known(`${names.slice(0, index + 1).join('/')}/`));
}

export function mkdir(run: Invocation): void {
  for (const folder of run.operands) {
    const above = folder.known && run.has('--parents', '--directory') ? foldersAbove(folder) : [];
    const missing = above.filter((each) => run.locate(each)?.type === 'missing');
    for (const each of missing) run.file('write', each, { denialsOnly: true });
    run.file('write', folder);
    for (const each of [...missing, folder]) run.leaves(each, { type: 'folder' });
  }
}

export function rmdir(run: Invocation): void {
  if (!run.has('--parents')) return;
  for (const folder of run.operands.filter((arg) => arg.known).flatMap(foldersAbove))
    run.file('write', folder, { follow: false, denialsOnly: true });
}

/** `tee` and `sponge`. */
export function tee(run: Invocation): void {
  const { stdin } = run.context;
  for (const file of run.operands) {
    // To `tee`, `-` is a file like any other.
    run.file('write', file);
    run.edits(file);
    run.leaves(file, { type: 'file', content: run.has('--append') ? appended(run, file, stdin) : stdin });
  }
  const printsOnce = run.operands.every(({ text }) => text === '/dev/null' || !/^\/(?:dev|proc)\//.test(text));
  if (run.program.endsWith('tee') && printsOnce) run.output = stdin;
}

function appended(run: Invocation, file: Arg, more: Stream): Stream {
  const path = run.locate(file);
  if (path === undefined || path.type === 'missing') return more;
  const sink = new Sink();
  sink.add(run.survey.planned.written(path.real) ?? contentOf(run, file));
  sink.add(more);
  return sink.stream;
}

export function dd(run: Invocation): void {
  for (const operand of run.operands) {
    const name = /^\w+=/.exec(leadOf(operand))?.[0];
    // bash expands a tilde after the `=` of a word that looks like an assignment.
    const value = dropLead(operand, name?.length ?? 0);
    const file = value.known ? known(value.text.replace(/^~(?=\/|$)/, () => run.survey.setting.home)) : value;
    if (name === 'if=') run.file('read', file);
    if (name === 'of=') run.file('write', file);
    if (name === 'of=') run.edits(file);
    if (!operand.known && (name === undefined || (operand.splits && operand.shape === 'any')))
      run.unknownTarget('write', operand.text, 'this word cannot be known beforehand, and could name any file');
  }
}
