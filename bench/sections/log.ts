import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DecisionEntry } from '../../src/audit/entry.ts';
import { type Figure, milliseconds, ratio, type Section } from '../figure.ts';
import { GUARD, type Place } from '../place.ts';

const LIMIT_MB = 200;
const QUARTER = 250_000;
const LINES_A_WRITE = 10_000;
/** Four times the lines may take four times as long, and a quarter more for noise. */
const LINEAR = 5;
const JOBS = [['log'], ['log', '--json'], ['report', '--html', 'report.html']];
const TELL_USAGE = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

export const log: Section = async (place, commands) => {
  const file = join(place.hermesHome, 'guard/decisions.jsonl');
  mkdirSync(dirname(file), { recursive: true });
  grow(file, 0, QUARTER, commands);
  const short = JOBS.map((job) => measure(place, job));
  grow(file, QUARTER, 4 * QUARTER, commands);
  const figures = JOBS.flatMap((job, index): Figure[] => {
    const { time, peak } = measure(place, job);
    const target = { text: `under ${LIMIT_MB}`, isMet: peak < LIMIT_MB };
    return [
      milliseconds(`guard ${job.slice(0, 2).join(' ')}, a million lines, CPU`, time),
      { name: '  its peak', value: peak, unit: 'MB', target },
      ratio('  against a quarter of the lines', time / (short[index]?.time ?? Number.NaN), LINEAR),
    ];
  });
  const page = readFileSync(join(place.workspace, 'report.html'), 'utf8');
  if (!page.includes('1,000,000 decisions')) throw new Error('the report did not count every line');
  return figures;
};

function grow(file: string, from: number, to: number, commands: readonly string[]): void {
  for (let start = from; start < to; start += LINES_A_WRITE) {
    const entries = Array.from({ length: LINES_A_WRITE }, (_, offset) => entry(start + offset, commands));
    appendFileSync(file, entries.map((each) => `${JSON.stringify(each)}\n`).join(''));
  }
}

/** Half the calls are stopped, and no two share a command or a session: the worst case for counting. */
function entry(index: number, commands: readonly string[]): DecisionEntry {
  const decision = index % 2 === 0 ? 'allow' : index % 10 === 1 ? 'deny' : 'confirm';
  const [rule, cwd] = [`rule-${index % 50}`, '/srv/shop'];
  const command = `${commands[index % commands.length]?.slice(0, 150)} ${index}`;
  return {
    time: new Date(Date.UTC(2026, 0) + index * 5000).toISOString(),
    event: 'decision',
    ...{ decision, rule, cwd, channel: index % 3 ? 'cli' : 'telegram', session_id: `s${index}`, tool: 'terminal' },
    accesses: [
      { action: 'execute', command, kind: 'run', path: cwd, decision, rule },
      { action: 'read', path: `${cwd}/${index}.txt`, decision, rule },
    ],
  };
}

/** The time is the processor's: runs this long cannot take turns, so other work would skew the clock's. */
function measure({ home, workspace, env }: Place, job: readonly string[]): { time: number; peak: number } {
  const preload = join(home, 'tell-usage.cjs');
  writeFileSync(preload, TELL_USAGE);
  const { status, stderr } = spawnSync(process.execPath, ['--require', preload, GUARD, ...job], {
    cwd: workspace,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`guard ${job.join(' ')} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(stderr);
  return { time: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 };
}
