import { known } from '../../arg.ts';
import { useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { saveDownload, savesUnderUnknownName, saveUnderRemoteName, useMethod } from './requests.ts';

export function wget(run: Invocation): void {
  if (!run.kinds.has('publish')) run.is('inspect');
  for (const method of run.values('--method')) useMethod(run, method);
  for (const url of run.operands) useUrl(run, url);
  for (const list of run.values('-i')) run.unknownTarget('network', list.text, 'its addresses come from a file');

  const [file, folder] = [run.values('-O').at(-1), run.values('-P').at(-1)];
  if (file) {
    saveDownload(run, file);
  } else if (run.has('-r', '--content-disposition', '-i')) {
    saveDownload(run, folder ?? known('.'));
    savesUnderUnknownName(run, run.operands[0]?.text ?? run.program);
  } else if (!run.has('--spider')) {
    for (const url of run.operands) saveUnderRemoteName(run, url, folder);
  }
}
