// Each input goes to a process of its own, with a cap on its memory and time.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, ratio, type Section } from '../figure.ts';
import { GUARD, type Place, ROOT } from '../place.ts';

const HEAP_MB = 256;
const PROCESSOR_SECONDS = 10;
const REPORT_USAGE = "process.on('exit', () => require('fs').writeSync(3, JSON.stringify(process.resourceUsage())));";

interface Job {
  readonly args: readonly string[];
  readonly input: string;
  /** In place of the starter policy. */
  readonly policy?: string;
}

interface Cost {
  readonly ms: number;
  readonly mb: number;
}

const numbered = (count: number, item: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => item(index)).join('');
const check = (tool: string, args: object): Job => ({
  args: [GUARD, 'check', '--batch'],
  input: `${JSON.stringify({ tool, args })}\n`,
});
const command = (line: string): Job => check('terminal', { command: line });
const patch = (text: string): Job => check('patch', { mode: 'patch', patch: text });
const policy = (text: string): Job => ({ ...command('cat a'), policy: text });
const rule = (path: string): string =>
  `  - { action: read, effect: deny, id: "${path.slice(0, 20)}", path: "${path}" }\n`;
const hook = (content: string): Job => ({
  args: [GUARD, 'hook', 'claude'],
  input: JSON.stringify({ session_id: 's', cwd: '/tmp', tool_name: 'Write', tool_input: { file_path: 'a', content } }),
});
const proxy = (input: string): Job => ({ args: [GUARD, 'mcp', 'proxy', '--', 'cat'], input });
const plugin = (request: object, tool: string, args: object, { hermesHome: home, workspace: cwd }: Place): Job => ({
  args: [join(ROOT, 'dist/plugin/child.cjs')],
  input: `${JSON.stringify({ id: 1, home, call: { tool, args, cwd, channel: 'cli' }, ...request })}\n`,
});
const decided = (line: string, place: Place): Job => plugin({ op: 'decide' }, 'terminal', { command: line }, place);
const result = (text: string, place: Place): Job =>
  plugin({ op: 'result', texts: [text], forScript: false }, 'read_file', { path: 'a' }, place);

/** What is past a limit, and the words that must say so. */
const pastLimits = (place: Place): Record<string, readonly [Job, string]> => ({
  'A long command': [command('a'.repeat(10_000_000)), '1000000 characters'],
  'Many commands': [decided('echo a;'.repeat(100_000), place), 'to follow'],
  'A value that doubles': [decided(`a=a;${'a=$a$a;'.repeat(60)}`, place), 'too many steps'],
  'Nested subshells': [decided(`${'( '.repeat(10_000)}ls${' )'.repeat(10_000)}`, place), 'nest'],
  'Unclosed substitutions': [decided(`echo ${'$(('.repeat(300_000)}`, place), '4 seconds'],
  Braces: [command(`cat ${'{a,b}'.repeat(90)}`), 'cannot be known'],
  'A long path': [check('read_file', { path: 'a/'.repeat(1_000_000) }), '16384 characters'],
  'A long patch': [patch(`*** Add File: a\n${'+a\n'.repeat(7_000_000)}`), '10000000 characters'],
  'Nested arguments': [check('mcp__a__b', { a: `${'['.repeat(1000)}${']'.repeat(1000)}` }), '32 deep'],
  "A pattern's braces": [policy(`rules:\n${rule(`/${'{a,b}'.repeat(3000)}`)}`), '256 alternatives'],
  'A large policy': [policy('#\n'.repeat(20_000_000)), '4 MB'],
  'Nested YAML': [policy(`rules: ${'['.repeat(4_000_000)}`), '64 deep'],
  'Many keys': [policy(numbered(300_000, (index) => `k${index}: a\n`)), '5000 keys'],
  'Aliases that double': [
    policy(`a0: &a0 a\n${numbered(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`),
    '1 MB',
  ],
  'A long result': [result('a'.repeat(30_000_000), place), '10000000 characters'],
  "A hook's input": [hook('a'.repeat(100_000_000)), '32 MB'],
  'An MCP message': [proxy('a'.repeat(100_000_000)), '64 MB'],
});

/** Each job at a multiple of a large but usual size, and the words that show it was done. */
const growing = (place: Place): Record<string, readonly [(times: number) => Job, string]> => ({
  'A line of 300 commands': [(times) => command(numbered(300 * times, (index) => `cat f${index};`)), '"allow"'],
  'A here-document of 20 KB': [(times) => command(`cat <<E\n${'text $PWD\n'.repeat(2000 * times)}E`), '"allow"'],
  'A patch of 300 files': [
    (times) => patch(numbered(300 * times, (index) => `*** Add File: f${index}\n${'+a line\n'.repeat(100)}`)),
    '"allow"',
  ],
  'A policy of 300 rules': [
    (times) => policy(`rules:\n${numbered(300 * times, (index) => rule(`/srv/${index}/**/*.{a,b}`))}`),
    '"confirm"',
  ],
  'A result of 500 KB': [(times) => result('A line of ordinary text.\n'.repeat(20_000 * times), place), 'ordinary'],
  "A hook's input of 1 MB": [(times) => hook('a line of text\n'.repeat(70_000 * times)), ''],
});

function costOf({ args, input, policy }: Job, words: string, place: Place): Cost {
  const [reporter, file] = [join(place.home, 'usage.cjs'), join(place.home, 'policy.yaml')];
  writeFileSync(reporter, REPORT_USAGE);
  writeFileSync(file, policy ?? readFileSync(join(place.hermesHome, 'guard-policy.yaml')));
  const node = [process.execPath, `--max-old-space-size=${HEAP_MB}`, '--require', reporter];
  // With `exec`, the peak memory would start from that of this process.
  const done = spawnSync('sh', ['-c', `ulimit -t ${PROCESSOR_SECONDS}; "$@"; exit`, 'sh', ...node, ...args], {
    cwd: place.workspace,
    env: { ...place.env, HERMES_GUARD_POLICY_PATH: file },
    input,
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const said = done.stdout + done.stderr;
  if ((done.status ?? 128) >= 128 || !said.includes(words))
    throw new Error(`expected "${words}": status ${done.status}, ${said.slice(0, 500)}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(done.output[3] ?? '');
  return { ms: (usage.userCPUTime + usage.systemCPUTime) / 1000, mb: usage.maxRSS / 1024 };
}

export const limits: Section = async (place) => {
  const refusals = Object.entries(pastLimits(place)).flatMap(([name, [job, words]]): Figure[] => {
    const { ms, mb } = costOf(job, words, place);
    return [
      { name: `${name}: stopped after`, value: ms, unit: 'ms' },
      { name: '  peak memory', value: mb, unit: 'MB' },
    ];
  });
  const growth = Object.entries(growing(place)).flatMap(([name, [job, words]]) => {
    const [usual, large] = [costOf(job(1), words, place), costOf(job(10), words, place)];
    return [
      ratio(`${name}, ten times: time`, large.ms / usual.ms, 10),
      ratio('  peak memory', large.mb / usual.mb, 10),
    ];
  });
  return [...refusals, ...growth];
};
