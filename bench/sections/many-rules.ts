import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medianOver, milliseconds, ratio, type Section } from '../figure.ts';

const COUNT = 1000;
const EFFECTS = ['allow', 'confirm', 'deny'] as const;

/** Matchers of every sort. Many name the workspace, or a program that the corpus runs. */
function matchers(index: number, workspace: string): object {
  const sorts = [
    { action: ['read', 'write'], path: `${workspace}/area${index}/**` },
    { action: ['read', 'write'], path: `**/*.type${index}` },
    { action: ['read', 'write'], path: `**/folder${index}/**` },
    { action: 'execute', command: `tool${index} *`, path: `${workspace}/**` },
    { action: 'execute', command: `${index % 2 ? 'git' : 'npm'} task${index} *` },
    { action: 'network', host: `*.site${index}.example` },
    { action: 'tool', tool: `mcp_server${index}_*` },
  ];
  return sorts[index % sorts.length] ?? {};
}

function listOf(entry: (index: number) => object): string {
  return Array.from({ length: COUNT }, (_, index) => `  - ${JSON.stringify(entry(index))}\n`).join('');
}

export const manyRules: Section = async (place, commands) => {
  const { workspace: cwd, hermesHome } = place;
  const guard = await place.guard();
  const decide = (command: string): string => guard.check({ tool: 'terminal', args: { command }, cwd }).rule;
  const starter = medianOver(commands, decide);

  const rules = listOf((index) => ({ id: `rule-${index}`, effect: EFFECTS[index % 3], ...matchers(index, cwd) }));
  const stored = { channel: 'cli', effect: 'allow', lifetime: 'persistent', created_at: new Date().toISOString() };
  const grants = listOf((index) => ({ id: `grant-${index}`, ...stored, ...matchers(COUNT + index, cwd) }));
  appendFileSync(join(hermesHome, 'guard-policy.yaml'), rules);
  writeFileSync(join(hermesHome, 'guard-grants.yaml'), `version: 1\ngrants:\n${grants}`);
  if (decide('cat area14/x') !== 'rule-14' || decide('tool1004') !== 'grant:grant-4')
    throw new Error('the rules and grants did not load');

  const large = medianOver(commands, decide);
  return [
    milliseconds('Starter policy', starter),
    milliseconds(`With ${COUNT} more rules and ${COUNT} grants`, large),
    ratio('Against the starter policy', large / starter, 3),
  ];
};
