import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type * as v from 'valibot';
import { Anchors } from '../core/anchors.ts';
import { hasCode, messageOf } from '../core/errors.ts';
import { listFolder, statEntry } from '../core/file-view.ts';
import { type HostHome, installations, installationsFile } from '../core/guarded-hosts.ts';
import type { Locations } from '../core/locations.ts';
import { byName } from '../core/program-format.ts';
import { Watched } from '../core/watched.ts';
import { FileProblems, type Problem } from '../core/yaml/problems.ts';
import { readText, YamlFile } from '../core/yaml/yaml-file.ts';
import { builtinRules } from './builtins.ts';
import { compileRules, type RuleSource } from './compile.ts';
import { DEFAULT_SCREEN } from './parts-schema.ts';
import { pinProblems } from './pin-problems.ts';
import { Policy, type Rule } from './policy.ts';
import { channelFileSchema, type Defaults, policyFileSchema } from './schema.ts';
import { toolDescriptions } from './tools-schema.ts';

const CHANNEL_FILE = /^([^.#].*)\.ya?ml$/is;

/** The policy with its channel files, or everything that is wrong with them. Reloaded when one of them changes. */
export function watchPolicy(
  locations: Locations,
  protect: readonly string[] = [],
  caller?: HostHome,
): Watched<Policy | FileProblems> {
  return new Watched<Policy | FileProblems>((watch) => {
    const anchors = new Anchors(locations.userHome);
    const problems: Problem[] = [];

    /** Collects a file's problems instead of throwing, so that all files are reported at once. */
    const read = <Content>(
      file: string,
      schema: v.GenericSchema<unknown, Content>,
    ): [YamlFile, Content] | undefined => {
      watch(file);
      try {
        const text = readText(file);
        if (text === undefined && statEntry(file)) throw new Error('is a link to nothing; repair or delete it');
        // A failed save must not switch a channel's denials off.
        if (text === '' && file !== locations.policy)
          throw new Error('is empty; delete it, or write "version: 1" in it');
        const yaml = text === undefined ? undefined : new YamlFile(file, text);
        return yaml && [yaml, yaml.read(schema)];
      } catch (error) {
        problems.push(...(error instanceof FileProblems ? error.problems : [{ file, message: messageOf(error) }]));
        return undefined;
      }
    };

    const [mainYaml, main] = read(locations.policy, policyFileSchema) ?? [];
    if (mainYaml?.isEmpty)
      problems.push({ file: locations.policy, message: 'is empty; delete it and run "guard init"' });
    const sources: RuleSource[] = mainYaml ? [{ yaml: mainYaml, entries: main?.rules ?? [] }] : [];
    const channelDefaults = new Map<string, Defaults>(Object.entries(main?.channels ?? {}));

    watch(locations.channelPolicies);
    for (const [channel, file] of channelFiles(locations.channelPolicies, problems)) {
      const [yaml, content] = read(file, channelFileSchema) ?? [];
      if (yaml) sources.push({ yaml, entries: content?.rules ?? [], channel });
      const given = Object.entries(content?.defaults ?? {}).filter(([, verdict]) => verdict !== undefined);
      if (mainYaml) channelDefaults.set(channel, { ...channelDefaults.get(channel), ...Object.fromEntries(given) });
    }

    // A file that could not be read may hold the rule that a pin names.
    if (mainYaml && main?.pins && problems.length === 0) problems.push(...pinProblems(mainYaml, main.pins, sources));
    const rules = compileRules(sources, anchors, problems);
    const isStale = (): boolean => anchors.hasMoved();
    if (problems.length > 0) return { value: new FileProblems(problems), isStale };
    const profiles = listFolder(join(locations.hermesRoot, 'profiles')).map(({ name }) => name);
    watch(installationsFile(locations));
    const builtins = (): Rule[] => {
      const installed = installations(locations);
      const code = [...protect, ...installed.flatMap(({ code }) => code)];
      return builtinRules(
        { locations, protect: code, profiles, hosts: [...installed, ...(caller ? [caller] : [])] },
        anchors,
      );
    };
    const policy = new Policy({
      builtins,
      // Without the main file nothing is allowed, but what a channel file denies stays denied.
      rules: mainYaml ? rules : rules.filter(({ effect }) => effect !== 'allow'),
      globalDefaults: main?.defaults?.global ?? {},
      channelDefaults,
      programs: byName(main?.programs ?? {}),
      tools: toolDescriptions(main?.tools ?? {}),
      owners: main?.owners ?? [],
      screen: main?.screen ?? { ...DEFAULT_SCREEN, privateAddresses: mainYaml !== undefined },
      pins: main?.pins,
      checks: Object.values(main?.checks ?? {}).some(Boolean) ? main?.checks : undefined,
      watcher: main?.watcher,
      enforce: main?.enforce ?? 'off',
      passedVariables: main?.sandbox?.pass_env ?? [],
      isMissing: mainYaml === undefined,
    });
    return { value: policy, isStale };
  });
}

/** Channel names and their files. Editors' backups and lock files are passed over. */
export function channelFiles(folder: string, problems: Problem[]): Map<string, string> {
  const files = new Map<string, string>();
  try {
    for (const name of readdirSync(folder).sort()) {
      const channel = CHANNEL_FILE.exec(name)?.[1]?.toLowerCase();
      // Some editors add this ending unasked, and the channel's denials would be off without a word.
      if (/\.txt$/i.test(name) && CHANNEL_FILE.test(name.slice(0, -4)))
        problems.push({ file: join(folder, name), message: 'is not read under this name; remove ".txt" from it' });
      if (channel === undefined) continue;
      const [file, twin] = [join(folder, name), files.get(channel)];
      if (twin) problems.push({ file, message: `is for the same channel as ${twin}; merge them` });
      files.set(channel, file);
    }
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) problems.push({ file: folder, message: `cannot be listed; ${messageOf(error)}` });
  }
  return files;
}
