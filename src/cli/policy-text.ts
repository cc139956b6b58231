import type { Action } from '../core/access.ts';
import { printable } from '../core/text.ts';
import type { TestResult } from '../insight/expectations.ts';
import type { LintFinding } from '../insight/lint/lint.ts';
import type { Right, Rights } from '../insight/rights.ts';
import { paint, VERDICT_COLOURS } from './output.ts';

const DOING: Readonly<Record<Action, string>> = {
  read: 'Read files',
  write: 'Write files',
  patch: 'Patch files',
  execute: 'Execute commands',
  network: 'Reach the network',
  tool: 'Use other tools',
};

const WIDTH = 80;
const LINE = new RegExp(`\\S.{0,${WIDTH}}(?:[,;](?= )|$)|\\S.*?(?:[,;](?= )|$)`, 'g');

/** Breaks a long list after a comma. */
function wrap(text: string): string {
  return text.match(LINE)?.join(`\n${' '.repeat(13)}`) ?? text;
}

export function rightsLines({ channel, actions }: Rights): string[] {
  const shown = new Set<string>();
  const line = ({ verdict, what, rule }: Right): string => {
    const text = what.length > WIDTH && shown.has(rule + what) ? 'as above' : wrap(printable(what));
    shown.add(rule + what);
    return `    ${paint(VERDICT_COLOURS[verdict], verdict.padEnd(7))}  ${text}  ${paint('dim', `[${printable(rule)}]`)}`;
  };
  return [
    paint('bold', channel === '*' ? 'On every other channel' : `On ${printable(channel)}`),
    ...actions.flatMap(({ action, rights }) => [`  ${DOING[action]}`, ...rights.map(line)]),
    '',
  ];
}

export function lintLines(findings: readonly LintFinding[]): string[] {
  const lines = findings.flatMap((finding) => [
    `${placeOf(finding)}: ${paint('yellow', finding.check)}: ${printable(finding.rule)}`,
    `    ${printable(finding.message)}`,
  ]);
  const count = `${findings.length} ${findings.length === 1 ? 'problem' : 'problems'}`;
  return [...lines, findings.length === 0 ? 'No problems found.' : `${count} found.`];
}

export function testLines(results: readonly TestResult[]): string[] {
  if (results.length === 0) {
    return [
      'The policy has no tests. Add some, such as:',
      'tests:',
      '  - { command: "cat .env", cwd: ~/code/shop, expect: deny }',
    ];
  }
  const failed = results.filter(({ passed }) => !passed).length;
  return [...results.flatMap(resultLines), `${results.length - failed} passed, ${failed} failed.`];
}

function resultLines(result: TestResult): string[] {
  const { action, command, path, host, tool, channel, user, expect, rule } = result.test;
  const call = [action, command ?? path ?? host ?? tool, channel && `on ${channel}`, user && `as ${user}`];
  const title = printable(call.filter(Boolean).join(' '));
  if (result.passed) return [`${paint('green', 'ok  ')}  ${expect.padEnd(7)}  ${title}`];
  const got = result.decision === 'error' ? 'but it cannot be run' : `got ${result.decision} by ${result.rule}`;
  const reason = result.decision === 'allow' ? '' : `: ${result.reason}`;
  return [
    `${paint('red', 'FAIL')}  ${expect.padEnd(7)}  ${title}`,
    `      ${placeOf(result)}: ${printable(`expected ${expect}${rule ? ` by ${rule}` : ''}, ${got}${reason}`)}`,
  ];
}

function placeOf({ file, line }: Pick<LintFinding, 'file' | 'line'>): string {
  return printable(line === undefined ? file : `${file}:${line}`);
}
