import type { HostHome } from '../core/guarded-hosts.ts';
import type { Locations } from '../core/locations.ts';
import { printable } from '../core/text.ts';
import type { Watched } from '../core/watched.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import type { GrantSet } from '../grants/grant-set.ts';
import { watchGrants } from '../grants/read.ts';
import { watchPolicy } from '../policy/load.ts';
import type { Policy, PolicyParts } from '../policy/policy.ts';
import type { Enforcement } from '../policy/schema.ts';

export interface RulebookOptions {
  /** Absolute paths that hold Guard's or Hermes's code, besides the usual places. */
  readonly protect?: readonly string[] | undefined;
  /** The host whose hook this is. Its settings are protected even if Guard was put there by hand. */
  readonly host?: HostHome | undefined;
}

/** The policy and the grants, kept up with their files. */
export class Rulebook {
  readonly locations: Locations;
  protected readonly policy: Watched<Policy | FileProblems>;
  protected readonly grants: Watched<GrantSet | FileProblems>;

  constructor(locations: Locations, options: RulebookOptions = {}) {
    this.locations = locations;
    this.policy = watchPolicy(locations, options.protect, options.host);
    this.grants = watchGrants(locations);
  }

  /** The policy's settings of this moment. Undefined while it is broken. */
  get parts(): PolicyParts | undefined {
    const policy = this.policy.current;
    return policy instanceof FileProblems ? undefined : policy.parts;
  }

  /** A broken policy cannot say, and so gets the strictest mode. */
  get enforce(): Enforcement {
    const policy = this.policy.current;
    return policy instanceof FileProblems ? 'required' : policy.parts.enforce;
  }

  /** The policy and the grants of this moment. Throws what is wrong with either. */
  inForce(): { readonly policy: Policy; readonly grants: GrantSet } {
    const [policy, grants] = [this.policy.current, this.grants.current];
    if (policy instanceof FileProblems) throw policy;
    if (grants instanceof FileProblems) throw grants;
    return { policy, grants };
  }

  /** What is wrong with the policy and the grants store. */
  faults(): string[] {
    const [policy, grants] = [this.policy.current, this.grants.current];
    const isMissing = !(policy instanceof FileProblems) && policy.parts.isMissing;
    const missing = isMissing ? [`there is no policy at ${printable(this.locations.policy)}; run "guard init"`] : [];
    return [...missing, ...[policy, grants].flatMap((part) => (part instanceof FileProblems ? part.message : []))];
  }
}
