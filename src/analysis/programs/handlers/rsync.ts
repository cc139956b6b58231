import type { Tree } from '../../../core/access.ts';
import { matchesWildcard, parseWildcard } from '../../../core/match/wildcard.ts';
import { concat, known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { useRemoteOperands } from './ssh.ts';
import { isRemote, transfer } from './transfer.ts';

export function rsync(run: Invocation): void {
  useRemoteOperands(run);
  for (const shell of run.values('-e')) {
    // A plain ssh adds nothing to the transfer. Any other program is judged in full.
    const isPlain =
      shell.known && /^ssh(?: -p ?\d+| -i [\w~./-]+| -o ?(?:Strict|Batch|Connect)\w+=[\w-]+)*$/.test(shell.text);
    run.startShell(shell, { denialsOnly: isPlain, quiet: true });
  }
  for (const list of run.values('--files-from'))
    run.unknownTarget('read', list.text, 'the names of the files that it copies come from a list');
  for (const rule of run.values('-f')) {
    if (!rule.known || !/^[-+] /.test(rule.text)) run.notUnderstood('Guard does not follow this filter rule');
    use(run, 'maybe-read', known(rule.text.replace(/^\S+ /, '')));
  }
  transfer(run, {
    tree: run.has('-a') ? treeOf(run) : undefined,
    spills: (source) => /(?:^|\/)\.{0,2}$/.test(source),
    mirrors: run.has('--delete'),
    removesSources: run.has('--remove-source-files'),
  });

  const target = run.operands.at(-1);
  if (run.has('-R') && target && !isRemote(target)) {
    for (const source of run.operands.slice(0, -1))
      use(run, 'write-tree', concat([target, known(source.text.replace(/^[^/]*:|^.*\/\.\//s, ''))], '/'));
  }
}

/** The first rule that matches a name decides. A rule that Guard cannot follow never leaves a file out. */
function treeOf(run: Invocation): Tree {
  const rules = run.parsed.options.flatMap(({ rule, value }) => {
    const name = rule.names[0];
    if (value === undefined || !['--exclude', '--include', '--include-from', '-f'].includes(name ?? '')) return [];
    const [, sign, pattern = ''] = /^(?:([-+]) )?(.*)$/s.exec(value.text) ?? [];
    const isUnclear = !value.known || name === '--include-from' || (name === '-f' && !sign);
    return [{ keeps: isUnclear || (sign ? sign === '+' : name === '--include'), pattern: isUnclear ? '*' : pattern }];
  });
  const isCleared =
    rules.some(({ pattern }) => pattern === '!') || run.values('-f').some(({ text }) => /^[!c]/.test(text));
  const isRootedInside = !run.has('-R') && run.operands.slice(0, -1).every(({ text }) => /(?:^\.|\/\.?)$/.test(text));
  return {
    followsLinks: run.has('-L'),
    reaches: (relative, isFolder) =>
      isCleared ||
      (rules.find(({ pattern, keeps }) => matches(pattern, relative, isFolder, isRootedInside) ?? keeps)?.keeps ??
        true),
  };
}

/** Undefined when it cannot be told. */
function matches(pattern: string, relative: string, isFolder: boolean, isRootedInside: boolean): boolean | undefined {
  if (pattern.endsWith('/') && !isFolder) return false;
  const parts = pattern.replace(/^\*\*\/|^\/|\/$/g, '').split('/');
  const names = relative.split('/');
  const isAnchored = pattern.startsWith('/');
  if (/[?[\\]|\*\*/.test(parts.join('/')) || (!isRootedInside && (isAnchored || parts.length > names.length)))
    return undefined;
  if (isAnchored ? parts.length !== names.length : parts.length > names.length) return false;
  return parts.every((part, index) => matchesWildcard(parseWildcard(part), names.at(index - parts.length) ?? ''));
}
