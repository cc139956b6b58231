import type { Locations } from '../../core/locations.ts';
import type { YamlFile } from '../../core/yaml/yaml-file.ts';
import { lineOfEntry, loadPolicy, type WrittenFile, writtenFiles } from '../policy-files.ts';
import { channelsOf } from '../rights.ts';
import { ANY_NAME } from '../samples.ts';
import { chatsBeyondCli, exposedCredentials } from './exposure.ts';
import type { CheckName, Flaw, Subject } from './flaw.ts';
import { idleRules } from './idle-rules.ts';
import { placeholders } from './placeholders.ts';

export interface LintFinding {
  readonly check: CheckName;
  readonly rule: string;
  readonly file: string;
  readonly line: number | undefined;
  readonly message: string;
}

type Place = Pick<LintFinding, 'file' | 'line'>;

const CHECKS = [idleRules, placeholders, exposedCredentials, chatsBeyondCli];

/** What is valid but probably not meant, in the order of the files. Throws when the policy is missing or broken. */
export function lintPolicy(locations: Locations): LintFinding[] {
  const policy = loadPolicy(locations);
  const files = writtenFiles(locations);
  const subject: Subject = { policy, locations, channels: [...channelsOf(policy), ANY_NAME] };
  const order = ({ file }: Place): number => files.findIndex(({ yaml }) => yaml.file === file);
  return CHECKS.flatMap((check) => check(subject))
    .map(({ check, rule, message }) => ({
      check,
      rule: typeof rule === 'string' ? rule : rule.id,
      ...placeOf(rule, files),
      message,
    }))
    .sort((a, b) => order(a) - order(b) || (a.line ?? 0) - (b.line ?? 0));
}

function placeOf(rule: Flaw['rule'], files: readonly [WrittenFile, ...WrittenFile[]]): Place {
  const [main] = files;
  if (typeof rule !== 'string') {
    const { yaml, rules = [] } = files.find((each) => each.yaml.file === rule.file) ?? main;
    const index = rules.findIndex(({ id, enabled }) => enabled !== false && [id, `${id}#except`].includes(rule.id));
    return { file: yaml.file, line: lineOfEntry(yaml, 'rules', index) };
  }
  const at = (yaml: YamlFile, ...keys: string[]): Place => ({
    file: yaml.file,
    line: yaml.problemAt(keys, '', true).place?.line,
  });
  const [, channel, action = ''] = /^channel-default:(.*):(.*)$/.exec(rule) ?? [];
  if (channel === undefined) return at(main.yaml, 'defaults', 'global');
  const own = files.find((each) => each.channel === channel);
  const isSetThere = Object.entries(own?.defaults ?? {}).some(([name, verdict]) => name === action && verdict);
  return own && isSetThere ? at(own.yaml, 'defaults', action) : at(main.yaml, 'channels', channel, action);
}
