// Turns what the search of some code finds into accesses that can only deny.
import { Minimatch } from 'minimatch';
import { WHOLE_TREE } from '../../core/access.ts';
import { type Arg, known } from '../arg.ts';
import type { Finding } from '../code/findings.ts';
import type { Language } from '../code/language.ts';
import { scan } from '../code/scan.ts';
import { MAX_BYTES } from '../source-text.ts';
import { guessHosts } from './addresses.ts';
import type { Invocation } from './invocation.ts';

/** Each costs a look at the disk. */
const MAX_FINDINGS = 5000;
const MAX_EVALS = 3;
/** Matching one name backtracks at each of them. */
const MAX_STARS = 4;

export function searchCode(
  run: Invocation,
  text: string,
  language: Exclude<Language, 'shell'>,
  script?: string,
  evals = 0,
): void {
  const { findings, isComplete } = scan(text.slice(0, MAX_BYTES), language, script);
  if (!isComplete || text.length > MAX_BYTES || findings.length > MAX_FINDINGS) run.unsearched('it is too long');
  for (const finding of findings.slice(0, MAX_FINDINGS)) {
    if (finding.type !== 'code') follow(run, finding);
    else if (evals < MAX_EVALS) searchCode(run, finding.text, language, script, evals + 1);
    else run.unsearched(`it nests eval more than ${MAX_EVALS} deep`);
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
    if (/^https?:\/\//i.test(finding.text)) guessHosts(run, finding.text);
  } else if (finding.type === 'write-tree') run.start([known('rm'), known('-r'), known('--'), path], { denialsOnly });
  else if (finding.type === 'read-tree') run.file('read', path, { tree: WHOLE_TREE, denialsOnly });
  else if (finding.type === 'read-matches') readMatches(run, path.text);
  else if (finding.type !== 'mention' || (run.locate(path, false)?.type ?? 'missing') !== 'missing')
    run.file(finding.type === 'write' ? 'write' : 'read', path, { denialsOnly });
}

function readMatches(run: Invocation, pattern: string): void {
  const start = pattern.lastIndexOf('/', pattern.indexOf('*')) + 1;
  if (pattern.split(/\*+/).length > MAX_STARS + 1) return;
  const matcher = new Minimatch(pattern.slice(start), { nobrace: true, noext: true, nonegate: true, nocomment: true });
  const reaches = (relative: string, isFolder: boolean): boolean => matcher.match(relative, isFolder);
  run.file('read', known(pattern.slice(0, start) || '.'), {
    tree: { followsLinks: false, reaches },
    denialsOnly: true,
  });
}

function pathOf(run: Invocation, text: string): Arg {
  return known(text.replace(/^~(?=\/|$)/, () => run.survey.setting.home));
}
