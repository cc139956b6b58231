import { type Access, type Action, KINDS } from '../core/access.ts';
import { Anchors } from '../core/anchors.ts';
import { FileView } from '../core/file-view.ts';
import { Scope } from '../core/match/scope.ts';
import { type ResolvedPath, resolvePath } from '../core/paths.ts';
import { shellQuote } from '../core/text.ts';
import { suggest } from '../core/yaml/schema.ts';
import type { Grant } from '../grants/grant.ts';
import { BUILTIN_STOPS } from '../policy/builtin-stops.ts';
import { evaluate } from '../policy/evaluate.ts';
import type { Policy } from '../policy/policy.ts';
import { isPrivateHost } from '../screen/addresses.ts';

/** Hermes's own platforms, and Guard's `mcp`. A plugin may add others, so an unfamiliar name is only a warning. */
export const PLATFORMS =
  `cli cron telegram discord slack whatsapp signal matrix mattermost email sms homeassistant dingtalk feishu
  wecom weixin bluebubbles qqbot yuanbao teams line irc webhook api_server acp mcp tui desktop curator unknown
  whatsapp_cloud msgraph_webhook wecom_callback google_chat ntfy simplex photon raft`.split(/\s+/);

/** Why a new grant may not do what its author expects. */
export function grantWarnings(grant: Grant, policy: Policy, userHome: string): string[] {
  const rules = (grant.rule ?? []).filter(
    (id) =>
      !BUILTIN_STOPS.includes(id) && !policy.parts.rules.some((rule) => rule.id === id && rule.effect === 'confirm'),
  );
  return [
    ...channelWarnings(grant.channel, policy),
    ...rules.map((id) => `the policy has no confirm rule "${id}", and --rule lifts nothing else`),
    ...outranking(grant, policy, userHome),
  ];
}

export function channelWarnings(channels: readonly string[] | undefined, policy: Policy): string[] {
  const known = [...new Set([...PLATFORMS, ...policy.channels])];
  return (channels ?? [])
    .filter((channel) => channel !== '*' && !known.includes(channel))
    .map(
      (channel) =>
        `unfamiliar channel "${channel}": neither Hermes nor the policy names it; ${suggest(channel, known)}`,
    );
}

/** Tries typical accesses that the grant covers, through the real order of evaluation. */
function outranking(grant: Grant, policy: Policy, userHome: string): Set<string> {
  const scope = new Scope(grant, 'literal', new Anchors(userHome));
  const permits = [{ id: grant.id, scope, rules: grant.rule ?? [], changesOnUse: false }];
  const channels = !grant.channel || grant.channel.includes('*') ? ['cli', ...policy.channels] : grant.channel;
  const warnings = new Set<string>();
  for (const caller of channels.map((channel) => ({ channel, user: grant.user?.[0] }))) {
    for (const access of grant.action.flatMap((action) => samples(action, scope))) {
      if (!scope.matches(access, caller)) continue;
      const isPrivateAddress = access.type === 'network' && isPrivateHost(access.host);
      const ruling = evaluate({ access, caller, policy, permits, isPrivateAddress });
      if (ruling.rule === 'builtin:private-address')
        warnings.add('a wildcard does not cover private addresses; name each private host');
      else if (ruling.verdict === 'deny')
        warnings.add(`deny rule ${ruling.rule} outranks this grant, and no grant can lift it`);
      if (ruling.verdict === 'confirm') {
        warnings.add(
          `confirm rule ${ruling.rule} outranks this grant; add --rule ${shellQuote(ruling.rule)} to satisfy it`,
        );
      }
    }
  }
  return warnings;
}

function samples(action: Action, { globs, commands, hosts, tools }: Scope): Access[] {
  const paths = (globs ?? []).map(({ base, shape }): ResolvedPath => {
    const names = shape.rest.map((name) => name.replace(/\\(.)|[*?]+/gs, (_, literal) => literal ?? 'x'));
    return resolvePath([base, ...names].join('/'), new FileView(true));
  });
  if (action === 'network')
    return (hosts ?? [['x']]).map((host) => ({ type: 'network', action, host: host.join('x') }));
  if (action === 'tool') return (tools ?? [['x']]).map((tool) => ({ type: 'tool', action, names: [tool.join('x')] }));
  const places = globs ? paths : [resolvePath('/x', new FileView(true))];
  if (action !== 'execute') return places.map((path) => ({ type: 'file', action, path }));
  return (commands?.flatMap((pattern) => pattern.examples('x')) ?? [['x']]).flatMap((words) =>
    places.flatMap((path) =>
      KINDS.map((kind): Access => ({ type: 'command', action, kind, command: { words }, path })),
    ),
  );
}
