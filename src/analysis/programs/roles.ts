import { WHOLE_TREE } from '../../core/access.ts';
import { type Arg, known } from '../arg.ts';
import { useHost, useUrl } from './addresses.ts';
import { type Role, splitNames } from './entry.ts';
import { guessAt } from './guess.ts';
import type { Invocation } from './invocation.ts';
import { runScript } from './scripts.ts';

const MEANINGS: Readonly<Record<Role, (run: Invocation, arg: Arg) => void>> = {
  text: () => {},
  read: (run, arg) => run.file('read', arg),
  'read-tree': (run, arg) => run.file('read', arg, { tree: WHOLE_TREE }),
  write: (run, arg) => run.writes(arg),
  'write-tree': (run, arg) => run.file('write', arg, { tree: WHOLE_TREE }),
  edit: (run, arg) => {
    run.file('read', arg);
    run.file('write', arg);
  },
  delete: (run, arg) => run.file('write', arg, { follow: false }),
  destroy: (run, arg) => {
    run.loses(arg);
    run.file('write', arg, { follow: false, tree: WHOLE_TREE });
  },
  'maybe-read': (run, arg) => guessAt(run, arg, ['read']),
  maybe: (run, arg) => guessAt(run, arg, ['read', 'write']),
  url: useUrl,
  host: useHost,
  folder: (run, arg) => {
    run.cwd = run.locate(arg)?.real;
    if (run.cwd === undefined)
      run.unknownTarget('execute', arg.text, 'the folder that it works in cannot be known beforehand');
  },
  script: (run, arg) => runScript(run, arg, []),
  shell: (run, arg) => run.startShell(arg),
  command: (run, arg) => run.start([arg]),
};

/** For these, `-` is a standard stream. */
const TAKES_DASH: readonly Role[] = ['read', 'read-tree', 'write'];

export function use(run: Invocation, role: Role, arg: Arg): void {
  if (arg.text !== '-' || !TAKES_DASH.includes(role)) MEANINGS[role](run, arg);
}

/** Gives each operand its role from a list such as `text read...`. `command` and `script` take all that follows them. */
export function useOperands(
  run: Invocation,
  list: string,
  given: readonly Arg[] = run.operands,
  fallback?: string,
): void {
  const slots = splitNames(list);
  const repeated = slots.length === 1 ? 0 : slots.findIndex((slot) => slot.endsWith('...'));
  const isShort = fallback !== undefined && given.length === slots.length - 1;
  const operands = isShort ? given.toSpliced(repeated < 0 ? given.length : repeated, 0, known(fallback)) : given;
  const spare = repeated < 0 ? 0 : Math.max(-1, operands.length - slots.length);

  for (const [index, arg] of operands.entries()) {
    const slot = index < repeated || repeated < 0 ? index : index <= repeated + spare ? repeated : index - spare;
    const role = (slots[slot]?.replace('...', '') ?? 'maybe') as Role;
    const isUncounted = arg.known ? arg.optional : arg.splits;
    if (isUncounted && slot !== repeated)
      run.unknownTarget('execute', arg.text, 'which word is which operand cannot be known beforehand');
    if (role === 'command' || role === 'script') {
      const rest = operands.slice(index + 1);
      if (role === 'command') run.start([arg, ...rest]);
      else runScript(run, arg, rest);
      if (role === 'script') for (const each of rest) use(run, 'maybe-read', each);
      return;
    }
    use(run, role, arg);
  }
}
