import type { Command } from 'commander';
import { GuardError, messageOf } from '../../core/errors.ts';
import { writeAll } from '../../core/lines.ts';
import { printable } from '../../core/text.ts';
import type * as Update from '../../update/index.ts';
import { withExamples } from '../options.ts';
import { print, printJson } from '../output.ts';
import * as text from '../update-text.ts';

type Options = Update.SiteOptions & { readonly json?: boolean };
/** The result as JSON, and in lines for a person. */
type Answer = readonly [object, readonly string[]];
type Action<Own> = (update: typeof Update, site: Update.Site, options: Own) => Promise<Answer>;

export function registerUpdate(program: Command): void {
  const group = program.command('update').description('list releases of Hermes, apply one, or roll back');
  const add = <Own>(command: Command, action: Action<Own>): Command =>
    command
      .option('--repo-path <dir>', "Hermes's git checkout (default: where its installer puts it)")
      .option('--restore-dir <dir>', 'the folder of restore points (default: guard/restore-points in the Hermes home)')
      .option('--hermes-home <dir>', 'Hermes home (default: $HERMES_HOME or ~/.hermes)')
      .option('--json', 'print JSON')
      .action((options: Options & Own) => run(action, options));

  add(group.command('status').description('show the version, local changes and drift'), async ({ status }, site) =>
    answer(await status(site), text.statusLines),
  );
  add(group.command('list').description('list the releases, newest first'), async (_, site) =>
    answer(await site.repository.releases(), text.releaseLines),
  );
  add<{ note?: string }>(
    group.command('checkpoint').description('save a restore point').option('--note <text>', 'what it is for'),
    async ({ checkpoint }, site, { note }) => answer(await checkpoint(site, note || null), text.checkpointLines),
  );
  add(group.command('history').description('list the restore points, newest first'), async ({ history }, site) =>
    answer(history(site), text.historyLines),
  );
  add<Update.ApplyRequest & { dryRun?: boolean }>(
    group
      .command('apply')
      .description('update to a tag, and undo everything if that fails')
      .requiredOption('--tag <tag>', 'a release of "guard update list"')
      .option('--dry-run', 'only show the plan, the commits and the dependency changes')
      .option('--allow-dirty', 'carry local edits over'),
    async ({ apply, dryRun }, site, request) => {
      if (request.dryRun) return answer(await dryRun(site, request), text.dryRunLines);
      const { hermesChecks } = await import('../../adapter/hermes/health/checks.ts');
      return answer(await apply(site, request, hermesChecks()), text.appliedLines);
    },
  );
  add<Update.RollbackRequest>(
    group
      .command('rollback')
      .description('go back to a restore point, offline')
      .option('--to <id>', 'a point of "guard update history" (default: the newest)')
      .option('--drop-newer-data', 'rewind databases and cron jobs too, dropping newer chats'),
    async ({ rollback }, site, request) => answer(await rollback(site, request), text.rollbackLines),
  );
  withExamples(group, 'guard update apply --tag v2026.9.24 --dry-run', 'guard update rollback');
}

function answer<Result extends object>(result: Result, lines: (result: Result) => string[]): Answer {
  return [result, lines(result)];
}

async function run<Own>(action: Action<Own>, options: Options & Own): Promise<void> {
  const update = await import('../../update/index.ts');
  let interrupted: Update.Interrupted | null = null;
  try {
    const site = update.findSite(options, showProgress);
    interrupted = await update.recover(site);
    if (interrupted && !options.json) show(text.interruptedLines(interrupted));
    const [result, lines] = await action(update, site, options);
    const ok = interrupted?.outcome !== 'stuck';
    if (!ok) process.exitCode = 1;
    if (options.json) printJson({ ok, ...result, interrupted });
    else show(lines);
  } catch (error) {
    if (options.json) printJson({ ok: false, error: messageOf(error), interrupted });
    throw new GuardError(messageOf(error).split('\n').map(printable).join('\n'));
  }
}

function show(lines: readonly string[]): void {
  print(...lines.map(printable));
}

function showProgress(step: string): void {
  try {
    writeAll(2, `${printable(step)}…\n`);
  } catch {
    // A closed terminal or a full disk under the log must not stop an update half way.
  }
}
