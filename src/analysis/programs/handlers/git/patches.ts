import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';
import { makesLink, namesInPatch } from '../patch-headers.ts';
import { repositoryOf } from './repository.ts';

/** An encoded mail hides its names. */
const ENCODED = /^content-transfer-encoding: *(?:base64|quoted)/im;
const RESUMES = ['--continue', '-r', '--resolved', '--skip', '--abort', '--quit', '--show-current-patch'];

/** `git apply` and `git am` change the files that the patch names. */
export function applyPatches(run: Invocation): void {
  if (run.has(...RESUMES)) return;
  run.isDryRun = run.has('--check') && !run.has('--apply');
  for (const patch of run.operands.length > 0 ? run.operands : [known('-')]) {
    use(run, 'read', patch);
    const text = textOf(run, patch);
    if (text !== undefined) changeFiles(run, text);
    if ((text === undefined || ENCODED.test(text) || makesLink(text)) && !run.isDryRun)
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
  for (const { text, hasPrefix } of namesInPatch(patch, 'git')) {
    const parts = text.split(/\/+/);
    const path = parts.slice(Math.min(hasPrefix ? depth : Math.max(0, depth - 1), parts.length - 1)).join('/');
    for (const start of starts)
      for (const action of ['read', 'write'] as const)
        run.file(action, known(`${start}/${folder.text}/${path}`), { follow: false });
  }
}
