import type { Command } from 'commander';
import type { LogFilter } from '../../audit/filter.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printable, printableJson } from '../../core/text.ts';
import { withExamples, withLocations } from '../options.ts';
import { paint, print } from '../output.ts';
import { withLogFilters } from './log.ts';

interface ReportOptions extends LocationOptions, LogFilter {
  readonly html?: string;
  readonly json?: boolean;
}

export function registerReport(program: Command): void {
  const command = program.command('report').description('sum up the log: what asks most, and what was denied');
  withLogFilters(command)
    .option('--html <file>', 'also write one self-contained page, with who may do what')
    .option('--json', 'print JSON')
    .action(report);
  withExamples(withLocations(command), 'guard report --since 7d', 'guard report --html report.html');
}

async function report(options: ReportOptions): Promise<void> {
  const { summarise } = await import('../../insight/report/summary.ts');
  const { summaryLines } = await import('../../insight/report/text.ts');
  const locations = locate(options);
  const summary = summarise(options, locations);
  if (options.html !== undefined) {
    const { writePage } = await import('../../insight/report/page.ts');
    writePage(options.html, summary, locations);
  }
  const written = options.html === undefined ? [] : ['', `Wrote ${printable(options.html)}`];
  if (options.json) print(printableJson(summary));
  else print(...summaryLines(summary, (title) => paint('bold', title)), ...written);
}
