import { dirname } from 'node:path';
import type { Access, Action, Kind } from '../../core/access.ts';
import { exactCommand } from '../../core/match/command-pattern.ts';
import { isChannelName } from '../../core/match/matcher-schema.ts';
import { escapePath } from '../../core/match/path-syntax.ts';
import { isWithin } from '../../core/paths.ts';
import { isStopped, type StoppedFinding } from '../../gate/decision.ts';
import type { Policy } from '../../policy/policy.ts';
import { isScreened, isShortened } from '../replay/logged-access.ts';
import type { PastCall } from '../replay/past-call.ts';

/** The matchers of an allow rule, under their keys in the policy. */
export interface Allowance {
  readonly action: Action;
  readonly channel: string;
  readonly user?: string | undefined;
  readonly command?: string;
  readonly kind?: Kind;
  readonly path?: string | undefined;
  readonly host?: string;
  readonly tool?: string;
}

/** What one access needs. */
export interface Need {
  readonly exact: Allowance;
  /** Takes in the command's family or the file's neighbours, where that is safe to offer. */
  readonly wider: Allowance;
  /** The command's words, when `wider` is for its family. */
  readonly words?: readonly string[];
}

/** Nothing when the call no longer asks. A text says why no allow rule should answer it. */
export function needsOf(call: PastCall, policy: Policy, userHome: string): Need[] | string {
  const { channel, user, tool, accesses, shell } = call.entry;
  const screened = accesses.find(isScreened);
  if (screened) return `${screened.rule} asked, and no allow rule lifts that`;
  const findings = call.findings(policy);
  if (findings === undefined || (!shell && accesses.some(isShortened))) return 'the log does not hold the whole call';
  if (channel === 'unknown' || !isChannelName(channel) || /[*,]/.test(user ?? '')) return 'no rule can name its caller';

  const needs = new Map<string, Need>();
  for (const stop of findings.filter(isStopped)) {
    const need = objection(stop, tool, userHome) ?? needOf(stop.access, { channel, user }, userHome);
    if (typeof need === 'string') return need;
    needs.set(JSON.stringify(need.exact), need);
  }
  return [...needs.values()];
}

function objection({ access, ruling }: StoppedFinding, tool: string, userHome: string): string | undefined {
  if (ruling.verdict === 'deny') return `it is now denied by ${ruling.rule}`;
  if (ruling.remedy.by === 'grant' && ruling.remedy.rules.length > 0)
    return `the confirm rule ${ruling.rule} outranks any allow rule`;
  if (access.type === 'command' && tool !== 'terminal') return `a rule for ${tool} would allow any code`;
  if (access.type === 'file' && access.tree && isWithin(userHome, access.path.real))
    return 'a rule would cover the whole home folder';
  return undefined;
}

function needOf(access: Access, caller: Pick<Allowance, 'channel' | 'user'>, userHome: string): Need | string {
  const base = { action: access.action, ...caller };
  const only = (exact: Allowance): Need => ({ exact, wider: exact });
  const pattern = (path: string): string =>
    userHome !== '/' && isWithin(path, userHome) ? `~${escapePath(path.slice(userHome.length))}` : escapePath(path);

  switch (access.type) {
    case 'unknown':
      return 'its target cannot be known beforehand';
    case 'network':
      return access.host.includes('*') ? 'no rule can name its host' : only({ ...base, host: access.host });
    case 'tool':
      return only({ ...base, tool: access.names[0] });
    case 'file': {
      const { real, type } = access.path;
      if (access.tree && type !== 'file' && type !== 'link') return only({ ...base, path: `${pattern(real)}/**` });
      const exact = { ...base, path: pattern(real) };
      const isInProject =
        isWithin(real, userHome) && !isWithin(userHome, dirname(real)) && !real.includes('/.', userHome.length);
      return isInProject ? { exact, wider: { ...base, path: `${pattern(dirname(real))}/*` } } : only(exact);
    }
    case 'command': {
      const { kind, command, path } = access;
      const exact = { ...base, command: exactCommand(command.words), kind, path: path && pattern(path.real) };
      if (command.family === undefined || ['destroy', 'system', 'unknown'].includes(kind)) return only(exact);
      const family = `${exactCommand(command.words.slice(0, command.family))} *`;
      return { exact, wider: { ...exact, command: family }, words: command.words };
    }
  }
}
