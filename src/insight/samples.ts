// Stand-ins for everything that a rule covers. Each wildcard is filled with text that no other pattern would name,
// so a rule that matches all the samples of another covers that rule.
import { type Access, type Action, KINDS } from '../core/access.ts';
import type { Caller } from '../core/call.ts';
import { FileView } from '../core/file-view.ts';
import { EVERYWHERE, type Glob } from '../core/match/glob.ts';
import type { Scope } from '../core/match/scope.ts';
import { isWithin, type ResolvedPath, resolvePath } from '../core/paths.ts';
import { evaluate } from '../policy/evaluate.ts';
import type { Policy } from '../policy/policy.ts';
import type { Ruling } from '../policy/ruling.ts';
import { isPrivateHost } from '../screen/addresses.ts';

export interface Sample {
  readonly access: Access;
  readonly caller: Caller;
}

const ANY_CHARACTER = '¤';
/** Also stands for the channels that the policy does not name. */
export const ANY_NAME = ANY_CHARACTER.repeat(7);
const DEEP = Array(4).fill(ANY_NAME).join('/');

/** The policy's own verdict, without grants. */
export function rulingOn({ access, caller }: Sample, policy: Policy): Ruling {
  const isPrivateAddress = access.type === 'network' && isPrivateHost(access.host);
  return evaluate({ access, caller, policy, permits: [], isPrivateAddress });
}

/** The scope's samples on these channels, including those that its own `except` leaves out. */
export function* samplesOf(scope: Scope, channels: readonly string[], policy: Policy): Generator<Sample> {
  const users = scope.matchers.user ?? [undefined];
  const callers = channels.flatMap((channel) => users.map((user) => ({ channel, user })));
  for (const access of accessesOf(scope, policy)) {
    for (const caller of callers) {
      const mismatch = scope.mismatch(access, caller);
      if (mismatch === undefined || mismatch === 'except') yield { access, caller };
    }
  }
}

function* accessesOf(scope: Scope, policy: Policy): Generator<Access> {
  const own = scope.globs ?? [EVERYWHERE];
  // Most questions are settled by the first few samples, so the gaps are looked for last.
  for (const places of [() => own.flatMap(pathsOf), () => gapsIn(policy, scope)]) {
    const paths = [...new Set(places())].map(unresolved);
    for (const action of scope.actions) yield* accessesFor(action, scope, paths);
  }
}

function* accessesFor(action: Action, scope: Scope, paths: readonly ResolvedPath[]): Generator<Access> {
  const names = (scope.hosts ?? scope.tools ?? [['', '']]).map((pieces) => pieces.join(ANY_NAME));
  if (action === 'network') for (const host of names) yield { type: 'network', action, host };
  else if (action === 'tool') for (const name of names) yield { type: 'tool', action, names: [name] };
  else if (action !== 'execute') for (const path of paths) yield { type: 'file', action, path };
  else {
    for (const words of scope.commands?.flatMap((pattern) => pattern.examples(ANY_NAME)) ?? [[ANY_NAME]]) {
      for (const path of paths)
        for (const kind of KINDS) yield { type: 'command', action, kind, command: { words }, path };
    }
  }
}

function pathsOf({ base, shape }: Pick<Glob, 'base' | 'shape'>): string[] {
  const fill = (name: string): string =>
    name.replace(/\\(.)|\*+|\?/gs, (mark, literal) => literal ?? (mark === '?' ? ANY_CHARACTER : ANY_NAME));
  return ['', DEEP].flatMap((folders) => {
    const path = [base, ...shape.rest.map((name) => (name === '**' ? folders : fill(name)))].join('/');
    return shape.subtree ? [path, `${path}/${ANY_NAME}`, `${path}/${DEEP}`] : [path];
  });
}

/** Where the exceptions of deny rules may leave a part of the scope open. */
function gapsIn(policy: Policy, scope: Scope): string[] {
  const own = scope.globs ?? [EVERYWHERE];
  return policy.parts.rules.flatMap(({ scope: denial }) => {
    const meets = (glob: Glob): boolean => own.some(({ base }) => glob.mayMatchBelow(base, false));
    const sharesAction =
      denial.exceptions.length > 0 && [...scope.actions].some((action) => denial.actions.has(action));
    if (!sharesAction || denial.globs?.some(meets) === false) return [];
    // That `secrets` folders are open within `node_modules` is no use to a rule that names one elsewhere.
    const isByName = denial.globs?.every(({ base }) => base === '/');
    return denial.exceptions.flatMap((gap) => {
      const isAside = isByName && gap.base === '/' && gap.shape.subtree;
      return [
        ...pathsOf(gap),
        ...(isAside ? [] : own.flatMap((glob) => [...overlapOf(glob, gap), ...overlapOf(gap, glob)])),
      ];
    });
  });
}

/** Paths that both may match: the end of the outer pattern, put in the folder of the inner one. */
function overlapOf(inner: Glob, outer: Glob): string[] {
  if (!isWithin(inner.base, outer.base)) return [];
  const { rest } = outer.shape;
  return rest.flatMap((_, start) => pathsOf({ base: inner.base, shape: { ...outer.shape, rest: rest.slice(start) } }));
}

function unresolved(path: string): ResolvedPath {
  return resolvePath(path, new FileView(true));
}

/** Text about a sample, with a star for what was filled in. */
export function withStars(text: string): string {
  return text.replace(new RegExp(`${ANY_CHARACTER}+(?:/${ANY_CHARACTER}+)*`, 'g'), '*').replaceAll("'*'", '*');
}
