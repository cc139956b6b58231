import { capturePoint } from './capture.ts';
import { type PointSummary, summaryOf } from './point.ts';
import { nextPointId } from './points.ts';
import { prunePoints, sweep } from './prune.ts';
import { exclusively } from './recover.ts';
import { asNote } from './settle.ts';
import type { Site } from './site.ts';

/** Safe while Hermes runs. Older points are pruned only once this one is whole. */
export function checkpoint(site: Site, note: string | null): Promise<PointSummary> {
  return exclusively(site, async () => {
    try {
      const point = await capturePoint(site, nextPointId(site.store), { made_by: 'checkpoint', note, healthy: null });
      await prunePoints(site);
      return summaryOf(point);
    } finally {
      await asNote(() => sweep(site));
    }
  });
}
