// Allowances that give away more than their author is likely to want.
import { basename, join } from 'node:path';
import { ACTIONS, type Access } from '../../core/access.ts';
import { Anchors } from '../../core/anchors.ts';
import type { Caller } from '../../core/call.ts';
import { FileView, listFolder, statEntry } from '../../core/file-view.ts';
import { localChannel } from '../../core/locations.ts';
import { Scope } from '../../core/match/scope.ts';
import { resolvePath } from '../../core/paths.ts';
import { describeAccess } from '../../gate/describe.ts';
import { PLATFORMS } from '../../gate/grant-warnings.ts';
import type { Policy } from '../../policy/policy.ts';
import { ANY_NAME, rulingOn, type Sample, samplesOf, withStars } from '../samples.ts';
import { type Flaw, type Subject, someOf } from './flaw.ts';

/** In the home folder. They count whether or not they exist yet. */
const CREDENTIALS = `.ssh/id_ed25519 .ssh/id_rsa .aws/credentials .gnupg/private-keys-v1.d .kube/config .netrc
  .git-credentials .npmrc .pypirc .pgpass .vault-token .docker/config.json .config/gh/hosts.yml .azure .password-store
  .config/gcloud/credentials.db .cargo/credentials.toml .local/share/keyrings`.split(/\s+/);
const HERMES_CREDENTIALS = ['.env', 'auth.json'];
const ENV_FILE = /^\.env(?:\.(?:local|prod(?:uction)?|dev(?:elopment)?|staging))?$/;
const NOT_CHATS = ['cli', 'tui', 'desktop', 'acp', 'mcp', 'cron', 'curator'];

export function exposedCredentials(subject: Subject): Flaw[] {
  const view = new FileView();
  const callers = callersOf(subject);
  const samples = credentialFiles(subject).flatMap((file) => {
    const path = resolvePath(file, view);
    const accesses = (['read', 'write', 'patch'] as const).map((action): Access => ({ type: 'file', action, path }));
    return accesses.flatMap((access) => callers.map((caller) => ({ access, caller })));
  });
  return [...byAllowance(samples, subject.policy)].map(([rule, exposed]) => {
    const files = exposed.flatMap(({ access }) => (access.type === 'file' ? access.path.spelt : []));
    const message = `it exposes credentials on ${channelsIn(exposed)}: ${someOf(files)}; narrow it, or deny those paths`;
    return { check: 'credentials', rule, message };
  });
}

export function chatsBeyondCli({ policy, locations, channels }: Subject): Flaw[] {
  const local = PLATFORMS.includes(localChannel()) ? ['cli'] : ['cli', localChannel()];
  const chats = channels.filter((channel) => ![...NOT_CHATS, ...local].includes(channel));
  const everything = new Scope({ action: ACTIONS }, 'allowance', new Anchors(locations.userHome));
  const isAllowed = (sample: Sample): boolean => rulingOn(sample, policy).verdict === 'allow';
  const callers = callersOf({ policy, channels: chats });
  const beyond: Sample[] = [];
  // Only a rule that treats a chat and the CLI differently can open a gap between them.
  const uneven = policy.parts.rules
    .map((rule) => rule.scope)
    .filter(
      (scope) => scope.matchers.user || chats.some((chat) => scope.coversChannel(chat) !== scope.coversChannel('cli')),
    );
  for (const scope of [everything, ...uneven]) {
    for (const { access } of samplesOf(scope, scope.matchers.channel?.slice(0, 1) ?? ['cli'], policy)) {
      if (local.some((channel) => isAllowed({ access, caller: { channel } }))) continue;
      beyond.push(...callers.map((caller) => ({ access, caller })).filter(isAllowed));
    }
  }
  return [...byAllowance(beyond, policy)].map(([rule, samples]) => {
    const example = withStars(describeAccess(samples[0].access));
    const message = `it gives ${channelsIn(samples)} more than the CLI, such as: ${example}; narrow it, or allow that on cli too`;
    return { check: 'chat-exceeds-cli', rule, message };
  });
}

/** The usual stores, and the .env files in the folders that allow rules name. */
function credentialFiles({ policy, locations }: Subject): string[] {
  const { userHome, hermesHome, hermesRoot } = locations;
  const bases = policy.parts.rules.flatMap(
    ({ effect, scope }) => (effect === 'allow' && scope.globs?.map(({ base }) => base)) || [],
  );
  const envFilesIn = (folder: string): string[] =>
    listFolder(folder).flatMap((entry) =>
      entry.isFile() && ENV_FILE.test(entry.name) ? join(folder, entry.name) : [],
    );
  return [
    ...CREDENTIALS.map((name) => join(userHome, name)),
    ...[hermesRoot, hermesHome].flatMap((home) => HERMES_CREDENTIALS.map((name) => join(home, name))),
    ...[...new Set(bases)].flatMap((base) =>
      ENV_FILE.test(basename(base)) && !statEntry(base)?.isDirectory() ? base : envFilesIn(base),
    ),
  ];
}

/** On each channel: anybody, and each sender that a rule for it names. */
function callersOf({ policy, channels }: Pick<Subject, 'policy' | 'channels'>): Caller[] {
  return channels.flatMap((channel) => {
    const users = policy.parts.rules.flatMap(
      ({ scope }) => (scope.coversChannel(channel) && scope.matchers.user) || [],
    );
    return [undefined, ...new Set(users)].map((user) => ({ channel, user }));
  });
}

/** The samples that are allowed, under the rule or default that allows them. */
function byAllowance(samples: readonly Sample[], policy: Policy): Map<Flaw['rule'], [Sample, ...Sample[]]> {
  const groups = new Map<Flaw['rule'], [Sample, ...Sample[]]>();
  for (const sample of samples) {
    const ruling = rulingOn(sample, policy);
    if (ruling.verdict !== 'allow') continue;
    const rule = policy.matching('allow', sample.access, sample.caller)[0] ?? ruling.rule;
    if (!groups.get(rule)?.push(sample)) groups.set(rule, [sample]);
  }
  return groups;
}

function channelsIn(samples: readonly Sample[]): string {
  return someOf(samples.map(({ caller }) => (caller.channel === ANY_NAME ? 'every unnamed channel' : caller.channel)));
}
