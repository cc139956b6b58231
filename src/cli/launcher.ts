// Starts the command from V8's compiled code, which the build saves. Compiling it afresh would double a cold check.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/cli.js`;
// Another version of Node rejects the saved code, and compiles the source instead.
const cachedData = readFileSync(`${__dirname}/cli.cache`);
export const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });

script.runInThisContext()(require, __dirname, filename);
