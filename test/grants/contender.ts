// One of several processes that use a store at once. It says "ready", and starts when its input ends.
import { readFileSync, writeSync } from 'node:fs';
import { locate } from '../../src/core/locations.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';

const locations = locate();
const gate = new Gate(locations);
writeSync(1, 'ready\n');
readFileSync(0);

if (process.argv[2] === 'call') {
  const call = { tool: 'memory', args: {}, channel: 'cli', sessionId: String(process.pid) };
  writeSync(1, gate.decide(call).verdict);
} else {
  for (;;) writeSync(1, `${issueGrant({ tool: ['memory'] }, locations).grant.id}\n`);
}
