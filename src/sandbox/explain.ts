// Tells a failure that the sandbox caused from the command's own. The output is only a hint: the regions must agree.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Caller } from '../core/call.ts';
import { escapePath } from '../core/match/path-syntax.ts';
import { canonicalise } from '../core/paths.ts';
import { clip, printable } from '../core/text.ts';
import { type Finding, isStopped } from '../gate/decision.ts';
import type { Judge } from '../gate/judge.ts';
import { grantCommand, usualLifetime } from '../gate/next-steps.ts';
import type { GrantRequest } from '../grants/draft.ts';
import type { Confined, Confinement } from './plan/confinement.ts';
import { regionAt } from './region.ts';

/** What `confine` was given. */
export interface Setting {
  readonly judge: Judge;
  readonly caller: Caller;
  readonly cwd: string;
}

interface Cause {
  readonly what: string;
  readonly advice?: string | undefined;
  readonly grants?: readonly string[];
}

const REFUSED =
  /permission denied|EACCES|operation not permitted|EPERM|can only add regular files|unsupported file type/i;
const READ_ONLY = /read-only file system|EROFS|resource busy|EBUSY/i;
const MISSING = /no such file|ENOENT/i;
const OFFLINE =
  /network is unreachable|ENETUNREACH|EAI_AGAIN|ENOTFOUND|could(?: not|n't) (?:resolve|connect)|name resolution|name or service not known|connection refused|ECONNREFUSED/i;
const NO_PRIVILEGE = /no new privileges|must be owned by uid 0|sudo\.conf is owned by/;
/** A hidden working folder is explained as any hidden path is. */
const NOT_STARTED = /^(?:bwrap|guard: sandbox): (?!Can't chdir).*/m;
/** In quotes, between colons, from the root up to a colon, or a word with a slash or a leading dot. */
const PATH_SPELLINGS = [
  /['"‘`]([^'"’`]+)['"’]/g,
  /(?:^|: )([^:'"‘]+)(?=: )/g,
  /\s(\/[^:'"‘]+)(?=: )/g,
  /(?:^|\s)([^\s:'"‘]*\/[^\s:,'"]+|\.\w[^\s:,]*)/g,
];
const ANY_SITE = 'https://example.com/';
const MAX_OUTPUT = 64_000;
const MAX_LINE = 1000;
const MAX_LINES = 20;
const MAX_CAUSES = 3;

/** A note for whoever ran the command, or undefined when nothing points to the sandbox. */
export function explainFailure(
  confinement: Confinement,
  output: string,
  status: number | null,
  setting: Setting,
): string | undefined {
  if (confinement.type === 'unconfined') return undefined;
  const text = stripVTControlCharacters(output.slice(-MAX_OUTPUT));
  // A pipe hides a failure's status, so a refusal counts even after success.
  const signs = status === 0 ? [REFUSED, READ_ONLY] : [REFUSED, READ_ONLY, MISSING];
  const lines = text.split('\n').filter((line) => signs.some((sign) => sign.test(line)));
  const causes = [
    ...lines.slice(-MAX_LINES).flatMap((line) => fileCause(clip(line, MAX_LINE), confinement, setting) ?? []),
    ...(status === 0 ? [] : otherCauses(text, confinement, setting)),
  ];
  const distinct = [...new Map(causes.map((cause) => [cause.what, cause])).values()].slice(0, MAX_CAUSES);
  if (distinct.length === 0) return undefined;
  return ["Hermes Guard's sandbox stopped part of this command.", ...distinct.flatMap(describe)].join('\n');
}

function describe({ what, advice, grants = [] }: Cause): string[] {
  const next = grants.length > 0 ? 'To allow it, the user runs this in their own terminal:' : advice;
  return [
    `  cause:   ${printable(what)}`,
    `  next:    ${next ?? 'Tell the user if the task needs it.'}`,
    ...grants.map((grant) => `    ${grant}`),
  ];
}

function fileCause(line: string, confined: Confined, setting: Setting): Cause | undefined {
  const names = PATH_SPELLINGS.flatMap((spelling) => [...line.matchAll(spelling)].map(([, name = '']) => name));
  // A message names the program or script first, and the file last.
  const endOf = (name: string): number => line.lastIndexOf(name) + name.length;
  for (const name of names.sort((a, b) => endOf(b) - endOf(a) || b.length - a.length)) {
    const path = realPath(resolve(setting.cwd, name));
    if (path === undefined) continue;
    const region = regionAt(confined, path);
    const isWrite = READ_ONLY.test(line);
    if (region?.reach === 'hidden' && (isWrite || existsSync(path)))
      return pathCause(isWrite ? 'write' : 'read', path, region.rule, setting);
    if (isWrite && (region?.reach ?? 'read-only') === 'read-only')
      return pathCause('write', path, region?.rule, setting);
  }
  return undefined;
}

function pathCause(action: 'read' | 'write', path: string, regionRule: string | undefined, setting: Setting): Cause {
  const { judge, caller, cwd } = setting;
  const ask = (about: string) => judge.check({ ...caller, cwd, tool: `${action}_file`, args: { path: about } });
  const { verdict, rule, advice, nextSteps, findings } = ask(path);
  const what = `${action} ${path} (${verdict === 'allow' ? (regionRule ?? 'outside the writable folders') : rule})`;
  if (verdict === 'allow')
    return { what, advice: 'The policy allows it, but the sandbox cannot single it out. Use the file tools for it.' };
  if (nextSteps.length === 0 || existsSync(path)) return { what, advice, grants: nextSteps };

  // The sandbox opens only what exists, so a new file needs its folder.
  const folder = existingFolder(path);
  if (folder === '/' || folder === judge.locations.userHome)
    return { what, advice: 'Write inside the workspace, or have the user create that path and then grant it.' };
  const request = { action: [action], path: [`${escapePath(folder)}/**`], rule: rulesToName(findings) };
  return { what, grants: [grantFor(request, setting)] };
}

function otherCauses(text: string, { network, withheld }: Confined, setting: Setting): Cause[] {
  const causes: Cause[] = [];
  const startError = NOT_STARTED.exec(text)?.[0];
  if (startError)
    causes.push({ what: `it could not start (${clip(startError, 200)})`, advice: 'The user can run "guard doctor".' });
  if (!network && OFFLINE.test(text)) causes.push(networkCause(setting));
  if (NO_PRIVILEGE.test(text))
    causes.push({
      what: 'sudo cannot work inside',
      advice: 'Run it as a command of its own, for the user to approve.',
    });
  const words = new Set(text.split(/\W+/));
  for (const name of withheld.filter((each) => words.has(each)))
    causes.push({ what: `${name} is withheld`, advice: 'The user can list it under sandbox.pass_env in the policy.' });
  return causes;
}

/** The kernel cannot tell hosts apart, so only a grant for all of them helps. */
function networkCause(setting: Setting): Cause {
  const { judge, caller } = setting;
  const { rule, advice, nextSteps, findings } = judge.check({
    ...caller,
    tool: 'web_extract',
    args: { urls: [ANY_SITE] },
  });
  const request = { action: ['network'], host: ['*'], rule: rulesToName(findings) };
  return {
    what: `the network is off (${rule})`,
    advice,
    grants: nextSteps.length > 0 ? [grantFor(request, setting)] : [],
  };
}

function rulesToName(findings: readonly Finding[]): string[] {
  return findings.filter(isStopped).flatMap(({ ruling: { remedy } }) => (remedy.by === 'grant' ? remedy.rules : []));
}

function grantFor(request: GrantRequest, { judge, caller }: Setting): string {
  const whose = { channel: [caller.channel], user: caller.user ? [caller.user] : undefined };
  return grantCommand({ ...whose, ...request, ...usualLifetime(caller) }, judge.locations);
}

function existingFolder(path: string): string {
  return existsSync(path) ? path : existingFolder(dirname(path));
}

/** Text from the output may be no path at all. */
function realPath(path: string): string | undefined {
  try {
    return canonicalise(path);
  } catch {
    return undefined;
  }
}
