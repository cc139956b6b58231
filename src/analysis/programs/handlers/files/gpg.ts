import { concat, known } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';

/** Without `--output`, it names the result after its input. */
export function gpg(run: Invocation): void {
  if (run.has('--export-secret-keys')) run.file('read', known(`${run.survey.setting.home}/.gnupg/private-keys-v1.d`));
  if (run.has('--output', '--decrypt', '--verify', '--show-keys', '--list-keys', '--import')) return;
  for (const file of run.operands.filter(({ text }) => text !== '-')) {
    if (run.has('--encrypt')) run.file('write', concat([file, known(run.has('--armor') ? '.asc' : '.gpg')]));
    // Given no command, it decrypts.
    else if (file.known) run.file('write', known(file.text.replace(/\.(?:gpg|pgp|asc|sig)$/, '')));
  }
}
