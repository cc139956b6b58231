// A check or a hook starts from V8's compiled code, which the build saves. Compiling it afresh would double its time.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

function load(bundle: string): Script {
  const filename = `${__dirname}/${bundle}.js`;
  // Another version of Node rejects the saved code, and compiles the source instead.
  const cachedData = readFileSync(`${__dirname}/${bundle}.cache`);
  return new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
}

const subcommand = process.argv[2];

// A crash exits with 1, on which a host runs the call. On 2 it blocks.
if (subcommand === 'hook')
  process.on('uncaughtException', (error) => {
    console.error(`Hermes Guard failed, so nothing may run. The user can run "guard doctor". ${error}`);
    process.exit(2);
  });

const bundle = subcommand === 'check' ? 'quick' : subcommand === 'hook' ? 'quick-hook' : undefined;
export const quick = bundle && load(bundle);

if (quick) quick.runInThisContext()(require, __dirname, __filename);
else require(`${__dirname}/cli.js`);
