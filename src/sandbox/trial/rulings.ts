import type { Access, FileAction } from '../../core/access.ts';
import type { Caller } from '../../core/call.ts';
import { GuardError } from '../../core/errors.ts';
import { FileView } from '../../core/file-view.ts';
import type { Locations } from '../../core/locations.ts';
import { resolvePath } from '../../core/paths.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import { Hearing } from '../../gate/hearing.ts';
import { Rulebook } from '../../gate/rulebook.ts';
import { evaluate } from '../../policy/evaluate.ts';
import type { Ruling } from '../../policy/ruling.ts';

/** Whose policy applies. */
export interface Asker {
  readonly locations: Locations;
  readonly caller: Caller;
  /** Absolute paths that hold Guard's or Hermes's code, besides the usual places. */
  readonly protect?: readonly string[] | undefined;
}

const BY_DEFAULT = /^(?:channel-default:|global-default:|guard-fallback-confirm$)/;

/** The policy's word on single accesses, as it stands now. Without a sound policy there is no trial. */
export class Rulings extends Rulebook {
  readonly #hearing: Hearing;

  constructor({ locations, caller, protect }: Asker) {
    super(locations, { protect });
    const [policy, grants] = [this.policy.current, this.grants.current];
    if (policy instanceof FileProblems || grants instanceof FileProblems || policy.parts.isMissing)
      throw new GuardError(this.faults().join('\n'));
    this.#hearing = new Hearing({ ...caller, tool: 'trial', args: {} }, policy, grants);
  }

  on(access: Access): Ruling {
    return evaluate(this.#hearing.question(access));
  }

  /** A link is judged as itself, not as its target. */
  onFile(action: FileAction, path: string, view = new FileView()): Ruling {
    return this.on({ type: 'file', action, path: resolvePath(path, view, { follow: false }) });
  }
}

/** No rule speaks of the access. */
export function isByDefault({ rule }: Ruling): boolean {
  return BY_DEFAULT.test(rule);
}

/** For a read that leaves no mark, and so cannot spend a grant. A person who asks for it has answered a default's question. */
export function permitsQuietly(ruling: Ruling, isPerson: boolean): boolean {
  if (ruling.verdict === 'allow') return !ruling.permits.some(({ changesOnUse }) => changesOnUse);
  return isPerson && ruling.verdict === 'confirm' && isByDefault(ruling);
}
