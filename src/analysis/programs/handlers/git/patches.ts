import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';
import { repositoryOf } from './repository.ts';

const HEADER = /^(diff --git|---(?= .*\r?\n\+\+\+ )|\+\+\+|(?:rename|copy) (?:from|to|old|new)) ([^\r\n]+)/gm;
/** An encoded mail hides its names, and a new link changes where later paths lead. */
const UNFOLLOWABLE = /^content-transfer-encoding: *(?:base64|quoted)|^new (?:file )?mode 120000/im;
const RESUMES = ['--continue', '-r', '--resolved', '--skip', '--abort', '--quit', '--show-current-patch'];

/** `git apply` and `git am` change the files that the patch names. */
export function applyPatches(run: Invocation): void {
  if (run.has(...RESUMES)) return;
  run.isDryRun = run.has('--check') && !run.has('--apply');
  for (const patch of run.operands.length > 0 ? run.operands : [known('-')]) {
    use(run, 'read', patch);
    const text = textOf(run, patch);
    if (text !== undefined) changeFiles(run, text);
    if ((text === undefined || UNFOLLOWABLE.test(text)) && !run.isDryRun)
      run.unknownTarget('write', patch.text, 'the files that this patch changes cannot be known beforehand');
  }
}

function changeFiles(run: Invocation, patch: string): void {
  const depth = Number(run.values('-p').at(-1)?.text ?? 1);
  const folder = run.values('--directory').at(-1) ?? known('.');
  const repository = repositoryOf(run);
  if (!folder.known || !Number.isInteger(depth) || repository === undefined) {
    run.unknownTarget('write', folder.text, 'where the patch applies cannot be known beforehand');
    return;
  }
  // Git's own patches name files from the top of the working tree, and others from the working folder.
  const starts = new Set([repository.root, repository.base]);
  for (const [, header = '', rest = ''] of patch.matchAll(HEADER)) {
    const hasPrefix = !/^(?:rename|copy)/.test(header);
    for (const name of namesIn(header, rest).filter((each) => each !== '/dev/null')) {
      const parts = name.split(/\/+/);
      const path = parts.slice(Math.min(hasPrefix ? depth : Math.max(0, depth - 1), parts.length - 1)).join('/');
      for (const start of starts)
        for (const action of ['read', 'write'] as const)
          run.file(action, known(`${start}/${folder.text}/${path}`), { follow: false });
    }
  }
}

function namesIn(header: string, rest: string): string[] {
  if (rest.startsWith('"')) return (rest.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map(unquoted);
  // Where its two names differ, other headers give them again.
  if (header === 'diff --git') return [rest.slice(0, rest.length >> 1), rest.slice((rest.length >> 1) + 1)];
  // A date may follow the name, after a tab or a space.
  return [...new Set([/\t.*/, /[\t ]\d{2,4}-\d\d-\d\d.*|\t.*/].map((date) => rest.replace(date, '').trimEnd()))];
}

/** Git quotes as C does, with each byte of another character in octal. */
function unquoted(quoted: string): string {
  const bytes = Buffer.from(quoted.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
      code.length === 3
        ? String.fromCharCode(Number.parseInt(code, 8))
        : ('\x07\b\t\n\v\f\r'['abtnvfr'.indexOf(code)] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
