import { distance } from 'fastest-levenshtein';
import { analyse } from '../../analysis/analyse.ts';
import { toolNamed } from '../../analysis/tools/table.ts';
import { ACTIONS, type CommandAccess } from '../../core/access.ts';
import { localChannel } from '../../core/locations.ts';
import { CommandPattern } from '../../core/match/command-pattern.ts';
import { fitsAction, whyNeverMatches } from '../../core/match/matcher-schema.ts';
import { shellQuote } from '../../core/text.ts';
import { PLATFORMS } from '../../gate/grant-warnings.ts';
import type { Rule } from '../../policy/policy.ts';
import { ANY_NAME, samplesOf, withStars } from '../samples.ts';
import type { Subject } from './flaw.ts';

const SHELL_OPERATOR = /\s(?:\|\|?|&&|\d?>>?)\s|[^\\];\s/;
const QUOTED = /'[^']*'|"[^"]*"/g;

/** Why the rule, or one of its channels, commands or tools, matches no call. */
export function whyUnmatched(rule: Rule, subject: Subject): string[] {
  const { matchers } = rule.scope;
  const misfit = whyNeverMatches({ ...matchers, action: [...rule.scope.actions] });
  if (misfit) return [`${misfit}; correct the action, or split the rule`];
  if (exceptsEverything(rule, subject))
    return ['it can never match: "except" takes out all that it covers; narrow "except"'];
  const unfit =
    matchers.action.length < ACTIONS.length ? matchers.action.filter((action) => !fitsAction(matchers, action)) : [];
  return [
    ...unfit.map((action) => `for ${action}, ${whyNeverMatches({ ...matchers, action: [action] })}; split the rule`),
    ...(matchers.channel ?? []).map(whyNoChannel),
    ...(matchers.tool ?? []).map(whyNoTool),
    ...(matchers.command ?? []).map((source) => whyNoCommand(source, rule, subject)),
  ].filter((why) => why !== undefined);
}

function exceptsEverything({ scope }: Rule, { policy, channels }: Subject): boolean {
  if (scope.exceptions.length === 0) return false;
  for (const { access, caller } of samplesOf(scope, channels, policy)) {
    if (scope.matches(access, caller)) return false;
  }
  return true;
}

/** A plugin may add a platform, so only a near miss is taken for a mistake. */
function whyNoChannel(channel: string): string | undefined {
  if (channel === '*' || channel === localChannel() || PLATFORMS.includes(channel)) return undefined;
  const meant = PLATFORMS.find((name) => distance(name, channel) <= (name.length > 5 ? 2 : 1));
  return meant && `channel "${channel}" can never match: Hermes has no such platform; did you mean "${meant}"?`;
}

function whyNoTool(name: string): string | undefined {
  if (!/^\w+$/.test(name) || toolNamed(name.toLowerCase()).byName) return undefined;
  return `tool "${name}" can never match: it is judged by the files, commands and hosts that it touches; write a rule for those`;
}

/** Puts the pattern's own words through analysis, to see what a rule would be matched against. */
function whyNoCommand(source: string, { effect, scope }: Rule, subject: Subject): string | undefined {
  const never = `command "${source}" can never match`;
  if (SHELL_OPERATOR.test(source.replace(QUOTED, 'x'))) {
    return `${never}: each command of a line is judged alone, without its redirections; name one command`;
  }
  const pattern = new CommandPattern(source);
  const examples = pattern
    .examples(ANY_NAME)
    .map((words) => commandsIn(words, subject).filter(({ denialsOnly }) => effect === 'deny' || !denialsOnly));
  const [shortest = []] = examples;
  const own = examples.flat().filter(({ command }) => pattern.matches(command.words, effect !== 'allow'));
  if (own.length === 0) {
    const seen = withStars(shortest[0]?.command.words.join(' ') ?? '');
    return seen === ''
      ? undefined
      : `${never}: Guard sees it as "${seen}", without wrappers and global options; write that`;
  }
  const { kind } = scope.matchers;
  const kinds = own.map((access) => access.kind);
  // Whether a command can lose work may depend on the files that are there.
  if (pattern.isExact && kind && !kind.some((each) => each === 'destroy' || kinds.includes(each))) {
    return `${never}: it is of kind ${kinds[0]}; correct "kind"`;
  }
  if (effect !== 'allow') return undefined;
  if (own.every(({ forbidden }) => forbidden) && pattern.isExact)
    return `${never}: a built-in denial stops it; remove it`;
  if (kinds.every((each) => each === 'destroy') && !(kind?.includes('destroy') ?? pattern.isExact)) {
    return `${never}: it can lose work, which this rule does not cover; add "kind: destroy" and a path`;
  }
  return undefined;
}

function commandsIn(words: readonly string[], { locations, policy }: Subject): CommandAccess[] {
  if (words.length === 0) return [];
  const command = words.map(shellQuote).join(' ');
  const call = { tool: 'terminal', args: { command }, channel: 'cli', cwd: `/${ANY_NAME}`, remote: true };
  return analyse(call, locations, policy.parts).filter((access) => access.type === 'command');
}
