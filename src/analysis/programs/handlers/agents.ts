// The ways to start another host without its hooks, or to have it rewrite its own settings.
import type { Invocation } from '../invocation.ts';

const CLAUDE_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  ...['SIMPLE', 'SAFE_MODE', 'RESTRICTED', 'SHELL_PREFIX', 'MANAGED_SETTINGS_PATH'].map((end) => `CLAUDE_CODE_${end}`),
];
const SETTINGS_COMMAND = /^(?:config|mcp|plugins?|features)$/;
const CHANGE = /^(?:set|add(?:-.*)?|remove|rm|i|install|uninstall|enable|disable|update|upgrade|reset.*)$/;
/** A key with hooks in its name, or a whole table of features or profiles. */
const HOOK_KEY = /^[^=]*hooks|^[\s="']*(?:features|profiles)[\s"']*=/i;

export function claude(run: Invocation): void {
  const skipsUser = run.values('--setting-sources').some(({ known, text }) => !known || !/\buser\b/.test(text));
  forbidIf(run, skipsUser || isMoved(run, CLAUDE_VARIABLES));
}

export function codex(run: Invocation): void {
  const turnsOff = run.values('--config', '--disable').some(({ known, text }) => !known || HOOK_KEY.test(text));
  forbidIf(run, turnsOff || isMoved(run, ['CODEX_HOME']));
}

export function cursor(run: Invocation): void {
  forbidIf(run, isMoved(run, ['CURSOR_CONFIG_DIR']));
}

function forbidIf(run: Invocation, isUnguarded: boolean): void {
  const words = run.operands.map(({ text }) => text);
  const at = words.findIndex((word) => SETTINGS_COMMAND.test(word));
  const reconfigures = at >= 0 && words.slice(at + 1, at + 3).some((word) => CHANGE.test(word));
  if (isUnguarded || reconfigures) run.forbidden = 'unguarded-host';
}

function isMoved({ context, survey }: Invocation, variables: readonly string[]): boolean {
  const { home } = survey.setting;
  return (context.exported('HOME')?.text ?? home) !== home || variables.some((name) => context.exported(name));
}
