export { activateEnvironment, type Build, buildEnvironment, planEnvironment } from './build.ts';
export { findEnvironment } from './find.ts';
export { EnvironmentRecordSchema } from './record.ts';
export type { Site } from './site.ts';
export { assertRestorable, captureEnvironment, pruneEnvironments, restoreEnvironment } from './snapshot.ts';
