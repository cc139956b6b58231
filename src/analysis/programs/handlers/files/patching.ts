import { type Arg, concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';

/** A patch may be indented as a whole. */
const HEADER = /^[ \tX]*(?:- )*(---|\+\+\+|\*\*\*|Index:|diff --git)[ \t]*(.*)$/gm;
const NOT_A_NAME = /^(?:$|\/dev\/null|[-*+]+$|\d+(?:,\d+)? [-*]{4})/;
const MAKES_LINK = /^[ \tX]*new (?:file )?mode 120000/m;

export function patch(run: Invocation): void {
  const [original, given] = run.operands;
  const source = given ?? run.values('--input').at(-1) ?? known('-');
  use(run, 'read', source);
  const text = textOf(run, source);
  if (text === undefined ? !original : MAKES_LINK.test(text))
    run.unknownTarget('write', source.text, 'the files that the patch changes cannot be known beforehand');

  for (const file of original ? [original] : namesInPatch(text ?? '').flatMap((name) => stripped(run, name))) {
    use(run, run.has('--output') ? 'read' : 'edit', file);
    if (run.has('--backup')) use(run, 'write', concat([file, known('.orig')]));
  }
}

/** A name ends at a tab or else at a space, so both readings count. */
function namesInPatch(text: string): string[] {
  const names = [...text.matchAll(HEADER)].flatMap(([, header, rest = '']) => {
    if (NOT_A_NAME.test(rest)) return [];
    const words = rest.trim().split(/\s+/);
    return header === 'diff --git' ? words : [words[0] ?? '', rest.split('\t')[0]?.trim() ?? ''];
  });
  return [...new Set(names)];
}

/** What `-p` leaves of a name. Without it, some versions take the whole name and others its last part. */
function stripped(run: Invocation, name: string): Arg[] {
  const count = run.values('--strip').at(-1);
  if (name.includes('\\') || count?.known === false)
    run.unknownTarget('write', name, 'the name of a file that the patch changes cannot be worked out');
  const parts = name.replace(/^"|"$/g, '').split(/\/+/);
  const kept = count ? [parts.slice(Number(count.text))] : [parts, parts.slice(-1)];
  return kept.map((each) => known(each.join('/')));
}
