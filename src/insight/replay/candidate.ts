import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Anchors } from '../../core/anchors.ts';
import { GuardError } from '../../core/errors.ts';
import { installations } from '../../core/guarded-hosts.ts';
import { CHANNEL_FOLDER, type Locations } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import { builtinRules } from '../../policy/builtins.ts';
import { watchPolicy } from '../../policy/load.ts';
import { Policy } from '../../policy/policy.ts';

/** The policy as it would be with `file` in force. The channel files are those beside it or, failing that, those in force. */
export function loadCandidate(file: string, locations: Locations): Policy {
  const beside = join(dirname(file), CHANNEL_FOLDER);
  const channelPolicies = existsSync(beside) ? beside : locations.channelPolicies;
  const policy = watchPolicy({ ...locations, policy: file, channelPolicies }).current;
  if (policy instanceof FileProblems) throw policy;
  if (policy.parts.isMissing) throw new GuardError(`there is no policy at ${printable(file)}`);
  // What is protected is the policy's real place, not the draft.
  const builtins = builtinRules(
    { locations, profiles: [], hosts: installations(locations) },
    new Anchors(locations.userHome),
  );
  return new Policy({ ...policy.parts, builtins: () => builtins });
}
