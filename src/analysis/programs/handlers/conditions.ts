import { mayBeOption } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';

/** `test` opens no file. But `test -v 'a[$(command)]'` runs the command, and an unquoted word could spell that. */
export function test(run: Invocation): void {
  const words = run.operands.filter(({ text }, index, all) => text !== ']' || index < all.length - 1);
  const runsText = words.some((word, index) => {
    const next = words[index + 1];
    const couldAsk = word.known ? word.text === '-v' : mayBeOption(word);
    const isOperator = next?.known && /^(?:[=!<>]+|-\w+|\))$/.test(next.text);
    return (
      (!word.known && word.splits) ||
      (couldAsk && next !== undefined && !isOperator && !(next.known && !next.text.includes('[')))
    );
  });
  if (runsText)
    run.unknownTarget(
      'execute',
      words.map(({ text }) => text).join(' '),
      'an unknown word here could make it run a command; quote it',
    );
}
