// Hermes's gateways around an update: none may run while code or data change, and each one that ran comes back.
// Find them first and keep the list in the journal; stopping and starting can both be run again after a kill.
export { findGateways, refuseInsideGateway } from './find.ts';
export { refuseOtherHolders } from './holders.ts';
export { Gateway } from './record.ts';
export { type StartOptions, startGateways } from './start.ts';
export { stopGateways } from './stop.ts';
