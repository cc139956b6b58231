// Turns what the search of some code finds into accesses that can only deny.
import { WHOLE_TREE } from '../../core/access.ts';
import { hostOfUrl } from '../../core/hosts.ts';
import { type Arg, known } from '../arg.ts';
import type { Finding } from '../code/findings.ts';
import type { Language } from '../code/language.ts';
import { scan } from '../code/scan.ts';
import { MAX_BYTES } from '../source-text.ts';
import type { Invocation } from './invocation.ts';

/** Each costs a look at the disk. */
const MAX_FINDINGS = 5000;
const MAX_EVALS = 3;

export function searchCode(
  run: Invocation,
  text: string,
  language: Exclude<Language, 'shell'>,
  script?: string,
  evals = 0,
): void {
  const { findings, isComplete } = scan(text.slice(0, MAX_BYTES), language, script);
  if (!isComplete || text.length > MAX_BYTES || findings.length > MAX_FINDINGS)
    run.notUnderstood('the code is too long for Guard to search all of it');
  for (const finding of findings.slice(0, MAX_FINDINGS)) {
    if (finding.type !== 'code') follow(run, finding);
    else if (evals < MAX_EVALS) searchCode(run, finding.text, language, script, evals + 1);
  }
}

function follow(run: Invocation, finding: Finding): void {
  const denialsOnly = true;
  if (finding.type === 'program' || finding.type === 'shell') {
    const nested = { cwd: run.locate(pathOf(run, finding.cwd))?.real, denialsOnly };
    if (finding.type === 'shell') run.startShell(known(finding.text), nested);
    else
      run.start(
        finding.words.map((word) => pathOf(run, word)),
        nested,
      );
    return;
  }

  const path = pathOf(run, finding.text.replace(/^file:\/\//, ''));
  if (finding.type === 'url' && !finding.text.startsWith('file:')) {
    const host = /^https?:\/\//.test(finding.text) ? hostOfUrl(finding.text) : undefined;
    if (host !== undefined) run.network(host, denialsOnly);
  } else if (finding.type === 'write-tree') run.start([known('rm'), known('-r'), known('--'), path], { denialsOnly });
  else if (finding.type === 'read-tree') run.file('read', path, { tree: WHOLE_TREE, denialsOnly });
  else if (finding.type !== 'mention' || (run.locate(path, false)?.type ?? 'missing') !== 'missing')
    run.file(finding.type === 'write' ? 'write' : 'read', path, { denialsOnly });
}

function pathOf(run: Invocation, text: string): Arg {
  return known(text.replace(/^~(?=\/|$)/, () => run.survey.setting.home));
}
