// What each step of the order of evaluation does. `evaluate.ts` has the order itself.
import type { Verdict } from '../core/access.ts';
import type { Permit } from '../core/permit.ts';
import { FORBIDDEN_REASONS } from './builtins.ts';
import type { Question, Remedy, Ruling } from './ruling.ts';

const ANY_GRANT: Remedy = { by: 'grant', rules: [] };
const BY_HAND: Remedy = { by: 'advice', advice: 'No grant or rule lifts this; the user can do it themselves.' };
const NAME_THE_TARGET: Remedy = {
  by: 'advice',
  advice: 'Call again with the target spelt out in full, as an absolute path or a URL.',
};

function byPermits(permits: readonly Permit[]): Ruling {
  return { verdict: 'allow', rule: `grant:${permits[0]?.id}`, scopes: permits.map(({ scope }) => scope), permits };
}

export function builtinDenials({ access, caller, policy }: Question): Ruling | undefined {
  if (access.type === 'command' && access.forbidden) {
    return {
      verdict: 'deny',
      rule: `builtin:${access.forbidden}`,
      reason: FORBIDDEN_REASONS[access.forbidden],
      remedy: BY_HAND,
    };
  }
  const [rule] = policy.matching('builtin', access, caller);
  return rule && { verdict: 'deny', rule: rule.id, reason: rule.reason ?? '', remedy: BY_HAND };
}

export function denyRules({ access, caller, policy }: Question): Ruling | undefined {
  const [rule] = policy.matching('deny', access, caller);
  if (rule === undefined) return undefined;
  const advice = `No grant lifts a deny rule; only the user can change it, in ${rule.file}.`;
  return {
    verdict: 'deny',
    rule: rule.id,
    reason: rule.reason ?? 'the policy denies it',
    remedy: { by: 'advice', advice },
  };
}

/** What a script or an unknown program only might touch needs no allowance of its own. */
export function guesses(question: Question): Ruling | undefined {
  if (!question.access.denialsOnly) return undefined;
  return (
    privateAddresses(question) ?? {
      verdict: 'allow',
      rule: 'builtin:not-denied',
      scopes: [],
      permits: forAddress(question),
    }
  );
}

/** Each matching confirm rule needs a grant that names it. */
export function confirmRules(question: Question): Ruling | undefined {
  const { access, caller, policy, permits } = question;
  const rules = policy.matching('confirm', access, caller);
  if (rules.length === 0) return undefined;
  const answers = rules.map(({ id }) => permits.find((permit) => permit.rules.includes(id)));
  const open = rules.find((_, index) => answers[index] === undefined);
  if (open === undefined) {
    const given = answers.filter((permit) => permit !== undefined);
    return (
      privateAddresses(question) ??
      byPermits([...given, ...forAddress({ ...question, permits: [...given, ...permits] })])
    );
  }
  const remedy: Remedy =
    access.type === 'unknown' && !access.via ? NAME_THE_TARGET : { by: 'grant', rules: rules.map(({ id }) => id) };
  return { verdict: 'confirm', rule: open.id, reason: open.reason ?? 'the policy asks for confirmation', remedy };
}

export function privateAddresses(question: Question): Ruling | undefined {
  if (!needsNaming(question) || forAddress(question).length > 0) return undefined;
  const reason = 'it is a loopback or private address, and no rule or grant names it';
  return { verdict: 'deny', rule: 'builtin:private-address', reason, remedy: ANY_GRANT };
}

function needsNaming({ access, caller, policy, isPrivateAddress }: Question): boolean {
  if (access.type !== 'network' || !isPrivateAddress || !policy.parts.screen.privateAddresses) return false;
  return !policy.matching('allow', access, caller).some(({ scope }) => scope.namesHost(access.host));
}

/** The grant that a private address passes by, so that it is the one to be spent. */
function forAddress(question: Question): Permit[] {
  const { access, permits } = question;
  if (access.type !== 'network' || !needsNaming(question)) return [];
  return permits.filter(({ scope }) => scope.namesHost(access.host)).slice(0, 1);
}

export function grants(question: Question): Ruling | undefined {
  const [permit] = [...forAddress(question), ...question.permits];
  return permit && byPermits([permit]);
}

/** No allow rule or default can vouch for a target that is not known, so it is `confirm` at best. */
export function unknownTargets(question: Question): Ruling | undefined {
  const { access } = question;
  if (access.type !== 'unknown') return undefined;
  const remedy = access.via ? ANY_GRANT : NAME_THE_TARGET;
  const byDefault = channelDefault(question) ?? globalDefault(question);
  if (byDefault?.verdict === 'deny') return { ...byDefault, reason: `${access.why}, and ${byDefault.reason}`, remedy };
  return { verdict: 'confirm', rule: 'builtin:unknown-target', reason: access.why, remedy };
}

export function allowRules({ access, caller, policy }: Question): Ruling | undefined {
  const [rule] = policy.matching('allow', access, caller);
  return rule && { verdict: 'allow', rule: rule.id, scopes: [rule.scope], permits: [] };
}

export function channelDefault(question: Question): Ruling | undefined {
  const { access, caller, policy } = question;
  const verdict = policy.parts.channelDefaults.get(caller.channel)?.[access.action];
  return (
    verdict &&
    byDefault(question, verdict, `channel-default:${caller.channel}:${access.action}`, `on ${caller.channel}`)
  );
}

export function globalDefault(question: Question): Ruling | undefined {
  const { action } = question.access;
  const verdict = question.policy.parts.globalDefaults[action];
  return verdict && byDefault(question, verdict, `global-default:${action}`, 'everywhere');
}

function byDefault({ access }: Question, verdict: Verdict, rule: string, where: string): Ruling {
  if (verdict !== 'allow') {
    return {
      verdict,
      rule,
      reason: `no rule allows it, and ${access.action} is ${verdict} by default ${where}`,
      remedy: ANY_GRANT,
    };
  }
  if (access.type !== 'command' || access.kind === 'inspect') return { verdict, rule, scopes: [], permits: [] };
  return {
    verdict: 'confirm',
    rule,
    reason: 'a default of allow covers only commands that inspect',
    remedy: ANY_GRANT,
  };
}

export function fallback({ access, policy }: Question): Ruling {
  const reason = policy.parts.isMissing
    ? 'there is no policy yet; the user can write one with "guard init"'
    : `no rule allows it, and the policy has no default for ${access.action}`;
  return { verdict: 'confirm', rule: 'guard-fallback-confirm', reason, remedy: ANY_GRANT };
}
