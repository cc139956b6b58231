import type { Report } from '../adapter/setup/report.ts';
import { printable } from '../core/text.ts';
import { paint, print, printError, printJson, warn } from './output.ts';

export function printHeading(title: string, home: string): void {
  print(`${paint('bold', title)} (${printable(home)})`);
}

/** Prints what `guard install` or `guard uninstall` did, and sets the exit code. */
export function printReport(report: Report, json = false): void {
  process.exitCode = report.ok ? 0 : 1;
  if (json) {
    printJson(report);
    return;
  }
  for (const { name, home, done, error } of 'host' in report ? [report.host] : report.profiles) {
    printHeading('host' in report ? name : `Profile ${name}`, home);
    for (const step of done) print(`  ${printable(step)}`);
    if (error) printError(printable(error));
  }
  for (const warning of report.warnings) warn(printable(warning));
  if (report.next.length > 0) print('', ...report.next);
}
