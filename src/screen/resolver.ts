import { execFileSync } from 'node:child_process';
import * as v from 'valibot';

/** The addresses of each name, in order. None stands for a failure, as does a throw. */
export type Resolver = (names: readonly string[]) => readonly (readonly string[])[];

const DEADLINE_MS = 2000;
const LOOK_UP = `
  const { lookup } = require('node:dns/promises');
  const names = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
  const addressesOf = (name) => lookup(name, { all: true }).then((all) => all.map((each) => each.address), () => []);
  Promise.all(names.map(addressesOf)).then((answers) => console.log(JSON.stringify(answers)));`;

/** Asks the system's resolver, as the call would. A look-up cannot be waited on or cancelled here, so a child makes it. */
export const systemResolver: Resolver = (names) => {
  const output = execFileSync(process.execPath, ['-e', LOOK_UP], {
    input: JSON.stringify(names),
    env: {},
    stdio: ['pipe', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: DEADLINE_MS,
    killSignal: 'SIGKILL',
  });
  return v.parse(v.array(v.array(v.string())), JSON.parse(output));
};
