import { type Command, Option } from 'commander';
import type { Verdict } from '../../core/access.ts';
import { linesOf } from '../../core/lines.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printable, printableJson } from '../../core/text.ts';
import type { Decision, Finding } from '../../gate/decision.ts';
import { describeFinding } from '../../gate/describe.ts';
import { Judge } from '../../gate/judge.ts';
import { reportedFindings, reportOf } from '../../gate/report.ts';
import { callOf, checkRequest } from '../../gate/request.ts';
import { type CallSketch, requestOf } from '../../gate/sketch.ts';
import { describeDecision } from '../../gate/stop-message.ts';
import type { TraceStep } from '../../policy/explain.ts';
import { withExamples, withLocations } from '../options.ts';
import { paint, print, printJson, VERDICT_COLOURS } from '../output.ts';

interface CheckOptions extends LocationOptions, CallSketch {
  readonly batch?: boolean;
  readonly explain?: boolean;
  readonly json?: boolean;
}

const EXIT_CODES: Readonly<Record<Verdict, number>> = { allow: 0, confirm: 2, deny: 3 };
const ONE_CALL = [
  'action',
  'path',
  'command',
  'host',
  'tool',
  'args',
  'channel',
  'cwd',
  'sessionId',
  'user',
  'explain',
];

export function registerCheck(program: Command): void {
  const command = program
    .command('check')
    .summary('show what Guard would decide, without running or logging anything')
    .description('Show what Guard would decide. Exits 0 for allow, 2 for confirm, 3 for deny and 1 for a usage error.')
    .option('--action <action>', 'read, write or patch, with --path')
    .option('--path <path>', 'the file or folder')
    .option('--command <line>', 'a shell command')
    .option('--host <host>', 'a host or URL to fetch')
    .option('--tool <name>', 'any Hermes or MCP tool')
    .option('--args <json>', 'the arguments of --tool')
    .option('--channel <name>', 'the channel (default: $HERMES_GUARD_CHANNEL or cli)')
    .option('--cwd <dir>', 'the working folder (default: the current one)')
    .option('--session-id <id>', 'the session, for session grants')
    .option('--user <id>', "the sender's id")
    .option('--explain', 'show each access, and why each step did or did not decide it')
    .option('--json', 'print JSON')
    .addOption(new Option('--batch', 'answer each JSON line on stdin with one line').conflicts(ONE_CALL))
    .action(check);
  withExamples(
    withLocations(command),
    "guard check --command 'git push origin topic' --explain",
    'guard check --action read --path docs/guide.md --channel telegram',
  );
}

function check(options: CheckOptions): void {
  const judge = new Judge(locate(options), { protect: [__dirname] });
  if (options.batch) checkBatch(judge);
  else checkOne(judge, options);
}

function checkOne(judge: Judge, options: CheckOptions): void {
  const call = callOf(requestOf(options), judge.locations.userHome);
  const decision = judge.check(call);
  process.exitCode = EXIT_CODES[decision.verdict];
  const trace = (finding: Finding): TraceStep[] => judge.explain(call, finding);
  if (options.json) printJson(options.explain ? explainedReport(decision, trace) : reportOf(decision));
  else
    print(
      paintVerdict(decision.verdict),
      ...describeDecision(decision),
      ...(options.explain ? explanation(decision, trace) : []),
    );
}

function checkBatch(judge: Judge): void {
  for (const line of linesOf(0)) print(printableJson(reportOf(checkRequest(judge, () => JSON.parse(line.trim())))));
}

function paintVerdict(verdict: Verdict): string {
  return paint(VERDICT_COLOURS[verdict], verdict);
}

function explainedReport(decision: Decision, trace: (finding: Finding) => TraceStep[]): object {
  const report = reportOf(decision);
  const accesses = reportedFindings(decision).map((finding, index) => ({
    ...report.accesses[index],
    steps: trace(finding),
  }));
  return { ...report, accesses };
}

function explanation(decision: Decision, trace: (finding: Finding) => TraceStep[]): string[] {
  return reportedFindings(decision).flatMap((finding) => [
    '',
    `${paintVerdict(finding.ruling.verdict)}: ${describeFinding(finding)}`,
    ...trace(finding).map(({ step, decided, why }) =>
      paint(decided ? 'bold' : 'dim', `  ${decided ? '>' : ' '} ${step.padEnd(18)}${printable(why)}`),
    ),
  ]);
}
