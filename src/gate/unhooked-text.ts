// Claude Code reads each `@file` in its instructions, and runs a skill's inline shell, with no hook. So these are
// judged when the text is written.
import { dirname } from 'node:path';
import { analyse } from '../analysis/analyse.ts';
import type { FileAccess } from '../core/access.ts';
import type { Call } from '../core/call.ts';
import { clip } from '../core/text.ts';
import { isFinal, isStopped, type StoppedFinding } from './decision.ts';
import { Hearing } from './hearing.ts';
import type { Objection, Screening } from './objection.ts';
import { textOfCall } from './secrets/call-text.ts';
import { startOfFile } from './secrets/file-start.ts';

/** `AGENTS.md` is what a `CLAUDE.md` most often imports. */
const INSTRUCTIONS = /\/(?:(?:CLAUDE(?:\.local)?|AGENTS)\.md$|\.claude\/(?:rules|projects\/[^/]+\/memory)\/)/i;
const SKILLS = /\/\.claude\/(?:skills|commands|agents)\//i;
const MENTION = /(?<![\w`@/])@(?:"([^"\n]{1,1024})"|((?:\\ |[^\s`#]){1,1024}))/g;
const INLINE_SHELL = /```!([^`]+)```|(?<![\w`])!`([^`]+)`/g;
const MAX_BYTES = 2 ** 20;
const MAX_USES = 500;
const RULE = 'builtin:unhooked-text';

/** What Claude Code would do on loading a text. */
type Use = Pick<Call, 'tool' | 'args' | 'cwd'>;

export function objectToUnhookedText(screening: Screening): Objection[] {
  const { accesses, findings, policy } = screening;
  const guardsClaude = policy.builtins.some(({ scope }) => scope.matchers.path?.includes('**/.claude/settings.json'));
  const files = guardsClaude ? accesses.filter((access) => access.type === 'file') : [];
  return files
    .filter((file) => file.action !== 'read' && (isNamed(file, INSTRUCTIONS) || isNamed(file, SKILLS)))
    .flatMap((target) => {
      const about = findings.filter(({ access }) => access === target);
      return objectTo(newUses(target, files, screening), screening).map((objection) => ({ ...objection, about }));
    });
}

function isNamed({ path }: FileAccess, pattern: RegExp): boolean {
  return pattern.test(path.spelt) || pattern.test(path.real);
}

/** In the call's own text, in the files that it copies, and in what an edit would leave. */
function newUses(target: FileAccess, files: readonly FileAccess[], { call, accesses }: Screening): Use[] {
  const old = textOf(target);
  const { old_string: from, new_string: to } = call.args;
  const edited = typeof from === 'string' && typeof to === 'string' && from !== '' ? old.split(from).join(to) : '';
  const copied = files.filter(({ action }) => action === 'read').map(textOf);
  const folders = [dirname(target.path.spelt), dirname(target.path.real), call.cwd];
  const usesOf = (text: string): Use[] => [
    ...mentionsIn(text, folders),
    ...(isNamed(target, SKILLS) ? commandsIn(text, call.cwd) : []),
  ];
  const had = new Set(usesOf(old).map(keyOf));
  const typed = textOfCall(call, accesses).replaceAll('\\n', '\n');
  return [typed, edited, ...copied].flatMap(usesOf).filter((use) => !had.has(keyOf(use)));
}

function objectTo(uses: readonly Use[], { call, policy, rulebook }: Screening): Objection[] {
  const hearing = new Hearing(call, policy, { covering: () => [] });
  const queue = new Map(uses.map((use) => [keyOf(use), use]));
  const objections: Objection[] = [];
  for (const use of queue.values()) {
    if (queue.size > MAX_USES)
      return [...objections, { verdict: 'confirm', rule: RULE, reason: 'it names too many files to judge' }];
    const findings = hearing.findings(analyse({ ...call, ...use }, rulebook.locations, policy.parts));
    // Most words after an `@` name no file.
    const stops = findings.filter(isStopped).filter(({ access, ruling }) => {
      return use.tool === 'terminal' || isFinal(ruling) || (access.type === 'file' && access.path.type !== 'missing');
    });
    objections.push(...stops.map((stop) => objectionFor(use, stop)));
    if (use.tool === 'terminal' || stops.length > 0) continue;
    // An imported file can import others.
    for (const { access } of findings)
      if (access.type === 'file')
        for (const next of mentionsIn(textOf(access), [dirname(access.path.real)])) queue.set(keyOf(next), next);
  }
  return objections;
}

function objectionFor({ tool, args }: Use, { ruling }: StoppedFinding): Objection {
  const deed =
    tool === 'terminal' ? `run \`${clip(String(args.command), 80)}\`` : `read ${clip(String(args.path), 80)}`;
  return {
    verdict: ruling.verdict === 'deny' && isFinal(ruling) ? 'deny' : 'confirm',
    rule: RULE,
    reason: `this text would have Claude Code ${deed} without asking Guard (${ruling.rule})`,
    advice: tool === 'terminal' ? 'Write the command without the "!" before it.' : 'Name the file without the "@".',
  };
}

function mentionsIn(text: string, folders: readonly (string | undefined)[]): Use[] {
  const names = [...text.matchAll(MENTION)].map(([, quoted, bare = '']) => quoted ?? bare.replaceAll('\\ ', ' '));
  const paths = new Set(names.flatMap((name) => [name, name.replace(/[*_~'".,;:!?)\]]{1,20}$/, '')]).filter(Boolean));
  return [...paths].flatMap((path) => [...new Set(folders)].map((cwd) => ({ tool: 'read_file', args: { path }, cwd })));
}

function commandsIn(text: string, cwd: string | undefined): Use[] {
  return [...text.matchAll(INLINE_SHELL)].map(([, block, line]) => ({
    tool: 'terminal',
    args: { command: (block ?? line)?.trim() },
    cwd,
  }));
}

function textOf({ path }: FileAccess): string {
  return startOfFile(path.real, MAX_BYTES)?.text ?? '';
}

function keyOf(use: Use): string {
  return JSON.stringify(use);
}
