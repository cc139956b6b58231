// Asks the policy's own evaluation what a command may do with a path. Nothing here knows the order of the rules.
import type { Access, FileAction } from '../../core/access.ts';
import type { Caller } from '../../core/call.ts';
import { FileView } from '../../core/file-view.ts';
import type { Scope } from '../../core/match/scope.ts';
import { childPath, type ResolvedPath, resolveIfKnowable } from '../../core/paths.ts';
import type { Permit } from '../../core/permit.ts';
import { Hearing } from '../../gate/hearing.ts';
import { evaluate } from '../../policy/evaluate.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Ruling } from '../../policy/ruling.ts';
import type { Region } from './confinement.ts';

/** No file or host has this name, so only a wildcard matches it. */
export const ANY_NAME = '\0any';

export class Assessor {
  readonly view = new FileView();
  readonly policy: Policy;
  /** The rules and grants that apply to the caller, without the built-in rules. */
  readonly allowances: readonly Scope[];
  readonly restrictions: readonly Scope[];
  readonly #hearing: Hearing;

  /** The `given` permits count as grants do, but are no sign of where the caller works. */
  constructor(caller: Caller, policy: Policy, grants: readonly Permit[], given: readonly Permit[]) {
    const permits = [...grants, ...given];
    const covering = (access: Access): Permit[] => permits.filter(({ scope }) => scope.matches(access, caller));
    this.#hearing = new Hearing({ ...caller, tool: 'terminal', args: {} }, policy, { covering });
    this.policy = policy;
    const rules = policy.parts.rules.filter(({ scope }) => scope.coversCaller(caller));
    const held = grants.filter(({ scope }) => scope.coversCaller(caller));
    this.allowances = [...rules.filter(({ effect }) => effect === 'allow'), ...held].map(({ scope }) => scope);
    this.restrictions = rules.filter(({ effect }) => effect !== 'allow').map(({ scope }) => scope);
  }

  rule(access: Access): Ruling {
    return evaluate(this.#hearing.question(access));
  }

  resolve(path: string): ResolvedPath | undefined {
    return resolveIfKnowable(path, this.view);
  }

  /** What may be written but not read is hidden: a mount cannot give the one without the other. */
  regionAt(path: ResolvedPath): Region {
    const place = { path: path.real, isFolder: path.type === 'folder' };
    const read = this.ruleOn('read', path);
    if (read.verdict !== 'allow') return { ...place, reach: 'hidden', rule: read.rule };
    const write = this.ruleOn('write', path);
    return { ...place, reach: write.verdict === 'allow' ? 'writable' : 'read-only', rule: write.rule };
  }

  /** A folder stands for all in it that no pattern singles out: any child, and anything deeper. */
  ruleOn(action: FileAction, path: ResolvedPath): Ruling {
    if (path.type !== 'folder') return this.rule({ type: 'file', action, path });
    const below = (name: string): Ruling =>
      this.ruleOn(action, {
        ...path,
        type: 'file',
        real: childPath(path.real, name),
        spelt: childPath(path.spelt, name),
      });
    const child = below(ANY_NAME);
    return child.verdict === 'allow' ? below(`${ANY_NAME}/${ANY_NAME}`) : child;
  }
}

/** No rule objects: the access is stopped only because none allows it. */
export function isStoppedByDefault(ruling: Ruling): boolean {
  return ruling.verdict !== 'allow' && ruling.remedy.by === 'grant' && ruling.remedy.rules.length === 0;
}
