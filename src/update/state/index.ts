// The state part of a restore point: config, .env, cron jobs and databases of every profile. Login tokens, pairings
// and Guard's own files are never captured, so nothing can rewind them.
//
// apply:    captureState, migrate, sealState (also when that failed), compareState; on failure restoreState 'undo'.
// rollback: assertRestorable, captureState with `salvage`, dataNotes, restoreState 'settings' or 'everything', then
//           sealState on the checkpoint just taken.
export { captureState, sealState } from './capture.ts';
export { compareState, dataNotes } from './compare.ts';
export { databasePaths } from './files.ts';
export { type RestoreScope, type Snapshot, StateRecord } from './record.ts';
export { assertRestorable, restoreState } from './restore.ts';
