import { WHOLE_TREE } from '../../../core/access.ts';
import { known } from '../../arg.ts';
import { guessAt } from '../guess.ts';
import type { Invocation } from '../invocation.ts';

/** With no subcommand that the catalogue lists. */
export function hermes(run: Invocation): void {
  const [word] = run.operands;
  if (run.has('-V', '-h') && run.parsed.rest.length === 1) run.is('inspect');
  else startsAgent(run);
  if (word && !run.has('-c')) run.notUnderstood('Guard does not know this subcommand');
  for (const operand of run.operands) guessAt(run, operand, ['read', 'write']);
}

/** Guard may not be installed in another home or profile. */
export function startsAgent(run: Invocation): void {
  const { home, hermesHome } = run.survey.setting;
  const usual = { HOME: home, HERMES_HOME: hermesHome, HERMES_MANAGED_DIR: '', HERMES_BUNDLED_PLUGINS: '' };
  const isMoved = Object.entries(usual).some(([name, value]) => (run.context.exported(name)?.text ?? value) !== value);
  if (isMoved || run.has('--profile')) run.forbidden = 'unguarded-hermes';
}

export function hermesUpdate(run: Invocation): void {
  const [only, ...others] = run.parsed.rest;
  if (only?.text === '--check' && others.length === 0) run.is('inspect');
  else run.forbidden = 'unguarded-hermes';
}

export function hermesBackup(run: Invocation): void {
  run.file('read', known(run.survey.setting.hermesHome), { tree: WHOLE_TREE });
}

/** `MEDIA:PATH` in a message attaches that file. */
export function hermesSend(run: Invocation): void {
  for (const { text } of run.operands)
    for (const [, path = ''] of text.matchAll(/MEDIA:\s*["']?([^\s"']+)/g)) guessAt(run, known(path), ['read']);
}
