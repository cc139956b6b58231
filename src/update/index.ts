// Updating Hermes as a transaction. Find the site and recover it before any other call.
export { type Applied, apply } from './apply.ts';
export { checkpoint } from './checkpoint.ts';
export type { ReleaseList } from './code/index.ts';
export { type ApplyRequest, type DryRun, dryRun, type Plan } from './plan.ts';
export type { PointSummary } from './point.ts';
export { type Interrupted, recover } from './recover.ts';
export { type RollbackRequest, type RolledBack, rollback } from './rollback.ts';
export { findSite, type Site, type SiteOptions } from './site.ts';
export { type History, history, type Status, status } from './status.ts';
