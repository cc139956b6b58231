import { resolve } from 'node:path';
import type { Command } from 'commander';
import { GuardError } from '../../core/errors.ts';
import { expandHome, type LocationOptions, locate } from '../../core/locations.ts';
import { printableJson } from '../../core/text.ts';
import { withExamples, withLocations } from '../options.ts';
import { print } from '../output.ts';

interface ReplayOptions extends LocationOptions {
  readonly json?: boolean;
}

interface SuggestOptions extends ReplayOptions {
  readonly minApprovals: string;
  readonly apply?: boolean;
}

/** Adds the subcommands of `guard policy` that read the log. */
export function registerPolicyEvidence(policy: Command): void {
  const replaying = policy
    .command('replay')
    .description('show which past decisions another policy would change')
    .argument('<file>', 'the policy to try')
    .option('--json', 'print JSON')
    .action(replay);
  withExamples(withLocations(replaying), 'guard policy replay draft.yaml');

  const suggesting = policy
    .command('suggest')
    .description('offer the narrowest rules for prompts that keep being approved')
    .option('--min-approvals <count>', 'how many approvals make a repeat', '2')
    .option('--apply', 'add the rules to the policy')
    .option('--json', 'print JSON')
    .action(suggest);
  withExamples(withLocations(suggesting), 'guard policy suggest', 'guard policy suggest --min-approvals 5 --apply');
}

async function replay(file: string, options: ReplayOptions): Promise<void> {
  const locations = locate(options);
  const [logic, { replayLines }] = await Promise.all([
    import('../../insight/replay/replay.ts'),
    import('../evidence-text.ts'),
  ]);
  const result = logic.replay(resolve(expandHome(file, locations.userHome)), locations);
  print(options.json ? printableJson(result) : replayLines(result).join('\n'));
}

async function suggest(options: SuggestOptions): Promise<void> {
  if (!/^[1-9]\d*$/.test(options.minApprovals))
    throw new GuardError('--min-approvals: expected a whole number, 1 or more');
  if (options.apply) (await import('../../core/agent.ts')).refuseInsideAgent('guard policy suggest --apply');
  const locations = locate(options);
  const [logic, { suggestionLines }] = await Promise.all([
    import('../../insight/suggest/suggest.ts'),
    import('../evidence-text.ts'),
  ]);
  const result = logic.suggest(locations, { minApprovals: Number(options.minApprovals), apply: options.apply });
  print(options.json ? printableJson(result) : suggestionLines(result, locations.policy).join('\n'));
}
