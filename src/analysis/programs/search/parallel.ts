import { shellQuote } from '../../../core/text.ts';
import { type Arg, concat } from '../../arg.ts';
import { itemsOf, SILENT } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { eachOf, printsSomeOfIt, withParts } from './found-commands.ts';

/** Marks other than the parts of a name, such as `{1}`, or `{= … =}`, which runs Perl. */
const OTHER_MARK = /\{[-=#%\d]/;

/** GNU parallel gives a shell the command once for each input, or each input as a command. */
export function parallel(run: Invocation): void {
  const split = run.operands.findIndex(({ text }) => text.startsWith(':::'));
  const command = split < 0 ? run.operands : run.operands.slice(0, split);
  const [source, ...listed] = run.operands.slice(command.length);
  const isSimple =
    source === undefined || (source.text === ':::' && !listed.some(({ text }) => text.startsWith(':::')));
  if (!isSimple || run.has('-d') || command.some(({ text }) => OTHER_MARK.test(text))) {
    run.runsUnknownCode(concat(run.operands, ' ').text, 'Guard does not follow how it builds its commands');
    for (const word of listed) use(run, 'maybe', word);
  }
  const inputs: readonly Arg[] | undefined = source
    ? listed
    : itemsOf(run.context.stdin(), run.has('-0') ? '\0' : '\n');
  printsSomeOfIt(run);
  for (const input of eachOf(inputs))
    run.startShell(command.length > 0 ? concat(withParts(command, input, shellQuote), ' ') : input, { stdin: SILENT });
}
