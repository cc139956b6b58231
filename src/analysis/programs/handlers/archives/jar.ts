import { known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use, useOperands } from '../../roles.ts';
import { extractInto } from './extracting.ts';

/** Only the usual forms are followed: `jar tf`, `jar xf` and `jar cf`, with no further options. */
export function jar(run: Invocation): void {
  const [letters, archive, ...files] = run.operands;
  const mode = /^-?([txc])(?:f|vf|fv)$/.exec(letters?.text ?? '')?.[1];
  if (!mode || !archive || [archive, ...files].some((arg) => !arg.known || /^[-@]/.test(arg.text))) {
    run.notUnderstood('Guard does not follow this form of it');
    useOperands(run, 'maybe');
  } else if (mode === 'c') {
    run.edits();
    use(run, 'write', archive);
    for (const file of files) run.file('read', file, { tree: { followsLinks: true, reaches: () => true } });
  } else {
    use(run, 'read', archive);
    if (mode === 'x') extractInto(run, known('.'), files);
  }
}
