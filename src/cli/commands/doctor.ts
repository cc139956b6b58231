import type { Command } from 'commander';
import type { HostDiagnosis } from '../../adapter/dispatch/install/doctor.ts';
import type { Diagnosis, DoctorOptions } from '../../adapter/hermes/doctor/doctor.ts';
import type { Finding } from '../../adapter/setup/finding.ts';
import { printable } from '../../core/text.ts';
import { type HostOption, withHost } from '../host-option.ts';
import { printHeading } from '../install-report.ts';
import { withExamples } from '../options.ts';
import { paint, print, printJson } from '../output.ts';
import { seconds } from '../time-option.ts';

const EXIT_CODES: Record<(Diagnosis | HostDiagnosis)['status'], number> = {
  guarded: 0,
  faulty: 1,
  'no-hermes': 2,
  untrusted: 2,
};

export function registerDoctor(program: Command): void {
  // No --policy-path or --grants-path: the proof must use the files that Hermes itself would.
  const command = withHost(program.command('doctor'))
    .description('prove that Hermes or another agent has a denied call blocked')
    .option('--profile <name>', 'only this Hermes profile (default: all)')
    .option('--hermes-home <dir>', 'Hermes home or profile folder (default: $HERMES_HOME or ~/.hermes)')
    .option('--python <file>', "the Python of Hermes's virtual environment (default: found)")
    .option('--timeout <time>', 'time limit for each profile, such as 90s or 2m', seconds, 60)
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nExits 0 when all is guarded, 1 on a fault, 2 when only Hermes, or your trust in Codex, is missing.',
    )
    .action(async (options: DoctorOptions & HostOption & { json?: boolean }) => {
      if (options.host !== 'hermes') {
        const { diagnoseHost } = await import('../../adapter/dispatch/install/doctor.ts');
        const diagnosis = diagnoseHost(options.host, options);
        process.exitCode = EXIT_CODES[diagnosis.status];
        return options.json ? printJson(diagnosis) : printHostDiagnosis(diagnosis);
      }
      const { diagnose } = await import('../../adapter/hermes/doctor/doctor.ts');
      const diagnosis = diagnose(options, __dirname);
      process.exitCode = EXIT_CODES[diagnosis.status];
      if (options.json) printJson(diagnosis);
      else printDiagnosis(diagnosis);
    });
  withExamples(
    command,
    'guard doctor',
    'guard doctor --host codex',
    'guard doctor --profile work --python ~/hermes/venv/bin/python',
  );
}

function printDiagnosis({ hermes, profiles, ok }: Diagnosis): void {
  printFinding(hermes, '');
  for (const profile of profiles) {
    printHeading(`Profile ${profile.name}`, profile.home);
    for (const finding of profile.findings) printFinding(finding, '  ');
  }
  if (ok) print('', 'Hermes is guarded. Sessions and gateways started before "guard install" need a restart.');
}

function printHostDiagnosis({ host: { name, home, findings }, ok }: HostDiagnosis): void {
  printHeading(name, home);
  for (const finding of findings) printFinding(finding, '  ');
  if (ok) print('', `${name} is guarded. Sessions started before "guard install" need a restart.`);
}

function printFinding(finding: Finding, indent: string): void {
  const sound = finding.ok && finding.limited ? paint('yellow', 'note') : paint('green', 'ok  ');
  const mark = finding.ok ? sound : paint('red', 'FAIL');
  const lines = [...finding.message.split('\n'), ...(finding.ok ? [] : [`Fix: ${finding.fix}`])];
  print(`${indent}${mark} ${lines.map(printable).join(`\n${indent}     `)}`);
}
