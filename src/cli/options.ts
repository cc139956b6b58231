import type { Command } from 'commander';

/** Adds the flags that `locate` reads. */
export function withLocations(command: Command): Command {
  return command
    .optionsGroup('Files:')
    .option('--hermes-home <dir>', 'Hermes home or profile folder (default: $HERMES_HOME or ~/.hermes)')
    .option('--policy-path <file>', 'policy file (default: $HERMES_GUARD_POLICY_PATH or guard-policy.yaml there)')
    .option('--grants-path <file>', 'grants file (default: $HERMES_GUARD_GRANTS_PATH or guard-grants.yaml there)');
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const heading = examples.length === 1 ? 'Example' : 'Examples';
  return command.addHelpText('after', `\n${heading}:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For a flag that may be repeated or given a comma-separated list. */
export function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')];
}
