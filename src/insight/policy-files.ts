import { GuardError } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { printable } from '../core/text.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { readText, YamlFile } from '../core/yaml/yaml-file.ts';
import { channelFiles, watchPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import { type ChannelFile, channelFileSchema, policyFileSchema } from '../policy/schema.ts';

/** One file of a policy as it is written, for pointing at its lines. */
export interface WrittenFile extends Pick<ChannelFile, 'defaults' | 'rules' | 'tests'> {
  readonly yaml: YamlFile;
  /** Set for a channel file. */
  readonly channel?: string;
}

/** Throws when the policy is missing or broken. */
export function loadPolicy(locations: Locations): Policy {
  const policy = watchPolicy(locations).current;
  if (policy instanceof FileProblems) throw policy;
  if (policy.parts.isMissing) {
    throw new GuardError(`there is no policy at ${printable(locations.policy)}; run "guard init"`);
  }
  return policy;
}

/** The main file, then the channel files. */
export function writtenFiles(locations: Locations): [WrittenFile, ...WrittenFile[]] {
  const open = (file: string): YamlFile => new YamlFile(file, readText(file) ?? '');
  const main = open(locations.policy);
  const others = [...channelFiles(locations.channelPolicies, [])].map(([channel, file]) => {
    const yaml = open(file);
    return { ...yaml.read(channelFileSchema), yaml, channel };
  });
  const { rules, tests } = main.read(policyFileSchema);
  return [{ yaml: main, rules, tests }, ...others];
}

export function lineOfEntry(yaml: YamlFile, list: 'rules' | 'tests', index: number): number | undefined {
  return yaml.problemAt([list, yaml.positionIn(list, index)], '').place?.line;
}
