import { Anchors } from '../core/anchors.ts';
import { messageOf } from '../core/errors.ts';
import type { Locations } from '../core/locations.ts';
import { Watched } from '../core/watched.ts';
import { FileProblems } from '../core/yaml/problems.ts';
import { readText, YamlFile } from '../core/yaml/yaml-file.ts';
import { type Grant, storeSchema } from './grant.ts';
import { GrantSet } from './grant-set.ts';

export function parseGrants(yaml: YamlFile): Grant[] {
  const grants = yaml.read(storeSchema).grants ?? [];
  const seen = new Set<string>();
  const repeats = grants.flatMap(({ id }, index) => {
    if (seen.size < seen.add(id).size) return [];
    return yaml.problemAt(
      ['grants', yaml.positionIn('grants', index), 'id'],
      `another grant has the id "${id}"; rename one`,
    );
  });
  if (repeats.length > 0) throw new FileProblems(repeats);
  return grants;
}

/** Needs no lock, because writers replace the file in one step. */
export function readGrants(file: string): Grant[] {
  const text = readText(file);
  return text === undefined ? [] : parseGrants(new YamlFile(file, text));
}

/** The grants, or what is wrong with their store. Reloaded when it changes. */
export function watchGrants({ grants: file, userHome }: Locations): Watched<GrantSet | FileProblems> {
  return new Watched<GrantSet | FileProblems>((watch) => {
    watch(file);
    const anchors = new Anchors(userHome);
    try {
      return { value: new GrantSet(readGrants(file), anchors), isStale: () => anchors.hasMoved() };
    } catch (error) {
      return { value: error instanceof FileProblems ? error : new FileProblems([{ file, message: messageOf(error) }]) };
    }
  });
}
