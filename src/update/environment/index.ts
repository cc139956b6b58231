export { activateEnvironment, type Build, buildEnvironment, planEnvironment } from './build.ts';
export { type Environment, findEnvironment } from './find.ts';
export type { PackageChange } from './packages.ts';
export { type EnvironmentRecord, EnvironmentRecordSchema } from './record.ts';
export type { Site } from './site.ts';
export { assertRestorable, captureEnvironment, pruneEnvironments, restoreEnvironment } from './snapshot.ts';
