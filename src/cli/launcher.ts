// Starts the command from V8's compiled code, which the build saves. Compiling it afresh would double a cold check.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

export const script = new Script(readFileSync(`${__dirname}/cli.js`, 'utf8'), {
  filename: `${__dirname}/cli.js`,
  // Another version of Node rejects this, and compiles the source instead.
  cachedData: readFileSync(`${__dirname}/cli.cache`),
});

script.runInThisContext()(require, __dirname);
