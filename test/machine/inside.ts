// Runs within the test's own namespaces, and answers each line with the result of one function.
import { execFileSync } from 'node:child_process';
import { readlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { messageOf } from '../../src/core/errors.ts';
import { locate } from '../../src/core/locations.ts';
import * as machine from '../../src/machine/index.ts';
import { portableSockets } from '../../src/machine/observe/sockets.ts';

if (process.ppid !== 1 || readlinkSync('/proc/self/ns/net') === process.env.OUTER_NETWORK)
  throw new Error('This must run in namespaces of its own.');

const site = { locations: locate(), protect: [], policyRefusal: () => undefined };
const functions = {
  ...machine,
  portableSockets,
  planAction: (request: unknown) => machine.planAction(request, site),
  carryOut: (plan: machine.Plan) => machine.carryOut(plan, site),
  sh: (script: string) => execFileSync('bash', ['-ec', script], { encoding: 'utf8', stdio: 'pipe' }).trim(),
  serve: (port: number) => new Promise<void>((listening) => createServer().listen(port, '127.0.0.1', listening)),
};

createInterface({ input: process.stdin })
  .on('line', async (line) => {
    const [name, ...args] = JSON.parse(line);
    try {
      console.log(JSON.stringify({ result: await Reflect.get(functions, name)(...args) }));
    } catch (error) {
      console.log(JSON.stringify({ error: messageOf(error) }));
    }
  })
  .on('close', () => process.exit());
