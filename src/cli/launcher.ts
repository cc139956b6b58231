// A check starts from V8's compiled code, which the build saves. Compiling it afresh would double its time.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

function loadQuick(): Script {
  const filename = `${__dirname}/quick.js`;
  // Another version of Node rejects the saved code, and compiles the source instead.
  const cachedData = readFileSync(`${__dirname}/quick.cache`);
  return new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
}

export const quick = process.argv[2] === 'check' ? loadQuick() : undefined;

if (quick) quick.runInThisContext()(require, __dirname, __filename);
else require(`${__dirname}/cli.js`);
