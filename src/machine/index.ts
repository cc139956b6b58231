// Looking at the machine and acting on it. Strings come back as the machine gave them: mask and screen them.
export { carryOut, planAction, planText } from './control/plan.ts';
export { type Outcome, Refusal, type Site } from './control/step.ts';
export { parseInput } from './input.ts';
export { listConnections, listenersOn } from './observe/connections.ts';
export { examineProcess } from './observe/examine.ts';
export { listProcesses } from './observe/processes.ts';
export { systemStatus } from './observe/status.ts';
