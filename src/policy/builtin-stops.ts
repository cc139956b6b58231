/** The built-in rules that stop a call for what it does, which a pin or a grant may name. */
export const BUILTIN_STOPS: readonly string[] =
  `guard-files hermes-files installed-code hermes-home host-settings project-settings host-home wipe guard-command
  unguarded-hermes unguarded-host unhooked-text unknown-target private-address lookalike-host unresolved-name
  sends-secret sends-token writes-mask planted-instructions watcher sandbox control trial-network
  read-before-write max-sleep test-before-commit calls-per-turn daily-tokens`
    .split(/\s+/)
    .map((name) => `builtin:${name}`);
