import type { Report } from '../adapter/hermes/install/install.ts';
import { printable } from '../core/text.ts';
import { paint, print, printError, printJson, warn } from './output.ts';

export function printProfileHeading({ name, home }: { name: string; home: string }): void {
  print(`${paint('bold', `Profile ${name}`)} (${printable(home)})`);
}

/** Prints what `guard install` or `guard uninstall` did, and sets the exit code. */
export function printReport(report: Report, json = false): void {
  process.exitCode = report.ok ? 0 : 1;
  if (json) {
    printJson(report);
    return;
  }
  for (const profile of report.profiles) {
    printProfileHeading(profile);
    for (const step of profile.done) print(`  ${printable(step)}`);
    if (profile.error) printError(printable(profile.error));
  }
  for (const warning of report.warnings) warn(printable(warning));
  if (report.next.length > 0) print('', ...report.next);
}
