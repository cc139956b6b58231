import { ACTIONS, type Action, VERDICTS, type Verdict } from '../core/access.ts';
import { GuardError } from '../core/errors.ts';
import { localChannel } from '../core/locations.ts';
import { fitsAction, isChannelName } from '../core/match/matcher-schema.ts';
import type { Policy } from '../policy/policy.ts';
import { inWords } from './rule-words.ts';
import { overruling } from './shadows.ts';

/** What the policy lets one channel do, grants apart. Its texts are the policy's own: escape them to show them. */
export interface Rights {
  readonly channel: string;
  readonly actions: readonly ActionRights[];
}

export interface ActionRights {
  readonly action: Action;
  /** In the order in which they are tried, so the first that fits decides. The last is for everything else. */
  readonly rights: readonly Right[];
}

export interface Right {
  readonly verdict: Verdict;
  /** What it covers, in plain words. */
  readonly what: string;
  readonly rule: string;
}

const OWN_FILES: Right = { verdict: 'deny', what: "Guard's and Hermes's own settings and code", rule: 'builtin' };
const BUILT_IN: Readonly<Partial<Record<Action, Right>>> = {
  write: OWN_FILES,
  patch: OWN_FILES,
  execute: { verdict: 'deny', what: 'loosening Guard or Hermes; wiping the root, home or a disk', rule: 'builtin' },
};
const PRIVATE_ADDRESSES: Right = {
  verdict: 'deny',
  what: 'loopback and private addresses, unless allowed by name',
  rule: 'builtin:private-address',
};

/** The channels that the policy names, after `cli`. All others have the rights of `OTHER_CHANNELS`. */
export function channelsOf(policy: Policy): string[] {
  return [...new Set(['cli', ...[...policy.channels].sort()])];
}

export const OTHER_CHANNELS = '*';

/** For the channel that a person typed or, without one, for all. */
export function rightsByChannel(policy: Policy, typed?: string): Rights[] {
  const channel = typed?.trim().toLowerCase();
  if (channel !== undefined && channel !== OTHER_CHANNELS && !isChannelName(channel)) {
    throw new GuardError('--channel takes one platform name, such as cli or telegram');
  }
  const channels = channel === undefined ? [localChannel(), ...channelsOf(policy), OTHER_CHANNELS] : [channel];
  return [...new Set(channels)].map((name) => effectiveRights(policy, name));
}

/** Rules that stricter ones overrule entirely on this channel are left out. */
export function effectiveRights(policy: Policy, channel: string): Rights {
  const rules = policy.parts.rules.filter(
    (rule) => rule.scope.coversChannel(channel) && overruling(rule, [channel], policy).length === 0,
  );
  const actions = ACTIONS.map((action) => {
    const [allowed = [], asked = [], denied = []] = VERDICTS.map((verdict) =>
      rules
        .filter(({ effect, scope }) => effect === verdict && scope.actions.has(action))
        .filter(({ scope }) => fitsAction(scope.matchers, action))
        .map((rule): Right => ({ verdict, what: inWords(rule, action), rule: rule.id })),
    );
    const addresses = action === 'network' && policy.parts.screen.privateAddresses ? [PRIVATE_ADDRESSES] : [];
    const builtIn = BUILT_IN[action] ?? [];
    return { action, rights: [builtIn, denied, asked, addresses, allowed, defaults(policy, channel, action)].flat() };
  });
  return { channel, actions };
}

function defaults({ parts }: Policy, channel: string, action: Action): Right[] {
  const [own, global] = [parts.channelDefaults.get(channel)?.[action], parts.globalDefaults[action]];
  const verdict = own ?? global ?? 'confirm';
  const inherited = global ? `global-default:${action}` : 'guard-fallback-confirm';
  const rule = own ? `channel-default:${channel}:${action}` : inherited;
  const rest: Right = { verdict, what: 'everything else', rule };
  if (action !== 'execute' || verdict !== 'allow') return [rest];
  return [
    { ...rest, what: 'commands that only inspect' },
    { ...rest, verdict: 'confirm' },
  ];
}
