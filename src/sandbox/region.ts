import { isWithin } from '../core/paths.ts';
import type { Confined, Region } from './plan/confinement.ts';

/** The region that decides a real path. Without one, the path is read-only. */
export function regionAt({ regions }: Confined, path: string): Region | undefined {
  return regions.findLast((region) => isWithin(path, region.path));
}
