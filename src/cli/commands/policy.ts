import type { Command } from 'commander';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { withExamples, withLocations } from '../options.ts';
import { print, printJson } from '../output.ts';
import { lintLines, rightsLines, testLines } from '../policy-text.ts';
import { registerPolicyEvidence } from './policy-evidence.ts';

interface PolicyOptions extends LocationOptions {
  readonly json?: boolean;
}

export function registerPolicy(program: Command): void {
  const policy = program.command('policy').description('see, check and improve the policy');
  withExamples(policy, 'guard policy show', 'guard policy lint && guard policy test');
  const subcommand = (name: string, ...examples: string[]): Command =>
    withExamples(withLocations(policy.command(name).option('--json', 'print JSON')), ...examples);

  subcommand('show', 'guard policy show --channel telegram')
    .description('say in plain words what each channel may do')
    .option('--channel <name>', 'only this channel')
    .action(show);
  subcommand('lint', 'guard policy lint', 'guard policy lint --policy-path draft.yaml')
    .summary('find rules that do nothing, or allow too much')
    .description('Find rules that do nothing, or allow too much. Exits 1 if there are any.')
    .action(lint);
  subcommand('test', 'guard policy test')
    .summary('run the expectations under "tests:" in the policy')
    .description('Run the expectations under "tests:" in the policy, without grants. Exits 1 if any fails.')
    .action(test);
  registerPolicyEvidence(policy);
}

async function show(options: PolicyOptions & { channel?: string }): Promise<void> {
  const { loadPolicy } = await import('../../insight/policy-files.ts');
  const { rightsByChannel } = await import('../../insight/rights.ts');
  const channels = rightsByChannel(loadPolicy(locate(options)), options.channel);
  if (options.json) printJson({ channels });
  else
    print(
      ...channels.flatMap(rightsLines),
      'Under each heading, the first line that fits decides. Grants can allow more: see "guard grants".',
    );
}

async function lint(options: PolicyOptions): Promise<void> {
  const { lintPolicy } = await import('../../insight/lint/lint.ts');
  const findings = lintPolicy(locate(options));
  if (findings.length > 0) process.exitCode = 1;
  if (options.json) printJson({ findings });
  else print(...lintLines(findings));
}

async function test(options: PolicyOptions): Promise<void> {
  const { runExpectations } = await import('../../insight/expectations.ts');
  const results = runExpectations(locate(options), [__dirname]);
  if (results.some(({ passed }) => !passed)) process.exitCode = 1;
  if (options.json) printJson({ tests: results });
  else print(...testLines(results));
}
