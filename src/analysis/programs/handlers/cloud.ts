import { WHOLE_TREE } from '../../../core/access.ts';
import { guessOf, known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { transfer } from './transfer.ts';

/** Any value can come from a file: `file://PATH`, `fileb://PATH` or `@PATH`. A folder that is named may be uploaded. */
export function namedFiles(run: Invocation): void {
  for (const word of run.parsed.rest) {
    const path = /(?:^|=)fileb?:\/\/(.+)/s.exec(guessOf(word))?.[1];
    if (path) use(run, 'read', word.known ? known(path.replace(/^~(?=\/)/, () => run.survey.setting.home)) : word);
  }
  for (const operand of run.operands) {
    const isUploaded = run.kinds.has('publish') && /^[./]/.test(operand.text) && run.locate(operand)?.type === 'folder';
    // Some queries save their answer in a file that is named last.
    use(run, isUploaded ? 'read-tree' : 'maybe', operand);
  }
}

export function awsCredentials(run: Invocation): void {
  use(run, 'edit', known(`${run.survey.setting.home}/.aws/credentials`));
}

/** Each client has its own rules for `--exclude`, so a folder counts with all that it holds. */
export function bucketCopy(run: Invocation): void {
  const verb = run.parsed.path.at(-1)?.word ?? '';
  const isRclone = run.program.endsWith('rclone');
  const isRecursive = isRclone || verb.endsWith('sync') || run.has('-r', '-R', '--recursive');
  const sources = run.operands.slice(0, -1);
  if (!run.program.endsWith('aws') && sources.some(({ text }) => /^[^:]*[*?]/.test(text)))
    run.unknownTarget('read', run.program, 'it expands this pattern itself');
  const operands = run.operands.map((arg) => (arg.known ? known(arg.text.replace(/^file:\/\//, '')) : arg));
  transfer(
    run,
    {
      tree: isRecursive ? { ...WHOLE_TREE, followsLinks: true } : undefined,
      spills: () => isRclone || run.program.endsWith('aws') || verb === 'rsync',
      mirrors: run.has('--delete') || (isRclone && verb === 'sync'),
      removesSources: /^(?:mv|move)/.test(verb),
    },
    operands,
  );
}
