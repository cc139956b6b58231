import { type Action, KINDS, type Kind, type Verdict } from '../core/access.ts';
import type { Matchers } from '../core/match/scope.ts';
import type { Rule } from '../policy/policy.ts';

const EVERYTHING: Readonly<Record<Action, string>> = {
  read: 'any file',
  write: 'any file',
  patch: 'any file',
  execute: 'any command',
  network: 'any host',
  tool: 'any tool',
};

/** Each follows "commands that". */
const DOING: Readonly<Record<Kind, string>> = {
  inspect: 'only inspect',
  edit: 'edit files',
  run: 'run code',
  install: 'install code',
  publish: 'publish',
  destroy: 'can destroy work',
  system: 'change the system',
  unknown: 'are unknown to Guard',
};

/** What a rule covers of one action. */
export function inWords({ effect, scope: { matchers } }: Rule, action: Action): string {
  const { path, except, host, tool, user } = matchers;
  const places = path?.map(placeInWords).join(', ');
  const target =
    action === 'execute'
      ? commandsInWords(matchers, effect) + (places ? ` in ${places}` : '')
      : (places ?? (host ?? tool)?.join(', ') ?? EVERYTHING[action]);
  const exceptions = except ? `; but not ${except.map(placeInWords).join(', ')}` : '';
  return target + exceptions + (user ? ` (only for sender ${user.join(', ')})` : '');
}

function placeInWords(pattern: string): string {
  if (/^\/?\*\*$/.test(pattern)) return 'any place';
  return pattern.replace(/^\*\*\//, 'any ').replace(/\/\*\*$/, ' and below');
}

function commandsInWords({ command, kind }: Matchers, effect: Verdict): string {
  const named = command?.map((pattern) => `\`${pattern}\``).join(', ');
  if (kind && KINDS.some((each) => !kind.includes(each))) {
    return `${named ? `${named} ` : ''}commands that ${kind.map((each) => DOING[each]).join(' or ')}`;
  }
  if (kind || effect !== 'allow') return named ?? EVERYTHING.execute;
  if (named === undefined) return `commands that ${DOING.inspect}`;
  return named.includes('*') ? `${named} (a wildcard covers nothing that ${DOING.destroy})` : named;
}
