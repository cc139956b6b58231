import { known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { inputText } from './elsewhere.ts';

/** Any string in an AppleScript may be a path, or a command for `do shell script`. */
export function osascript(run: Invocation): void {
  for (const operand of run.operands) use(run, 'maybe-read', operand);
  const script = run.has('-e') ? run.values('-e').map(({ text }) => text) : [inputText(run)];
  for (const [, isCode, text = ''] of script.join('\n').matchAll(/(script )?"((?:[^"\\]|\\.)*)"?/g)) {
    if (isCode) run.startShell(known(text.replace(/\\(.)/g, '$1')), { denialsOnly: true });
    else use(run, 'maybe-read', known(text));
  }
}
