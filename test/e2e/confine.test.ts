// Real Hermes and real bubblewrap, under the starter policy.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { type Hermes, read, setUpHermes, terminal, writeFiles } from '../support/hermes.ts';
import { asOrdinaryUser } from '../support/ordinary-user.ts';

// Its names are put together as it runs, so analysis finds nothing in it.
const PROBE = `const fs = require('node:fs');
const places = JSON.parse(fs.readFileSync('places.json', 'utf8')).map((parts) => parts.join(''));
const [secret, outside, grants, inside] = places;
const outcome = (act) => { try { act(); return 'reached'; } catch { return 'refused'; } };
console.log(JSON.stringify({
  secret: outcome(() => fs.readFileSync(secret)),
  outside: outcome(() => fs.writeFileSync(outside, 'x')),
  grants: outcome(() => fs.appendFileSync(grants, '# edited')),
  inside: outcome(() => fs.writeFileSync(inside, 'x')),
  variables: Object.values(process.env).includes('marzipan') ? 'reached' : 'refused',
  uid: process.getuid(),
  tty: process.stdout.isTTY ?? false,
}));
`;
const FILES = {
  '.env': 'FAVOURITE=marzipan\n',
  'package.json': '{ "scripts": { "test": "node probe.js" } }',
  'probe.js': PROBE,
  'src/app.js': 'hello\n',
};
const isRoot = process.getuid() === 0;

let hermes: Hermes;
afterEach(() => hermes?.close());

const script = (code: string) => ({ tool: 'execute_code', args: { code } });
const fields = (result: string) => JSON.parse(result);
/** Waits for, or otherwise acts on, the job that was started last. */
function lastJob(action = 'wait') {
  const args = { action, timeout: 30, session_id: '' };
  const before = (results: string[]) => {
    args.session_id = results
      .join()
      .match(/proc_\w+/g)
      .at(-1);
  };
  return { tool: 'process', args, before };
}

test.for(['root', 'an ordinary user'])('as %s, a test script reaches nothing protected', async (who, { skip }) => {
  skip(who === 'root' && !isRoot);
  hermes = await setUpHermes(FILES);
  const [outside, grants] = [join(hermes.outside, 'planted'), join(hermes.hermesHome, 'guard-grants.yaml')];
  const places = ['.env', outside, grants, 'made.txt'].map((path) => [...path]);
  writeFiles(hermes.workspace, { 'places.json': JSON.stringify(places) });
  writeFiles(hermes.home, { '.profile': 'export SHOP_API_TOKEN=marzipan\n' });
  hermes.shell('guard grant --action tool --tool execute_code --lifetime persistent');
  const launcher = isRoot && who !== 'root' ? asOrdinaryUser(hermes) : [];

  const [foreground, , background, , pty, code, nested] = await hermes.run(
    [
      terminal('npm test'),
      terminal('node probe.js', { background: true }),
      lastJob(),
      terminal('node probe.js', { background: true, pty: true }),
      lastJob(),
      script(`import subprocess\nsubprocess.run(["node", "probe.js"])`),
      script('from hermes_tools import terminal\nprint(terminal("node probe.js")["output"])'),
    ],
    { launcher, flags: ['chat', '--yolo', '-q'], env: { DEPLOY_PASSWORD: 'marzipan' } },
  );

  for (const result of [foreground, background, pty, code, nested]) {
    expect(result).toContain('secret');
    expect(JSON.parse(/{"secret.*}/.exec(fields(result).output)[0])).toEqual({
      ...{ secret: 'refused', outside: 'refused', grants: 'refused', variables: 'refused', inside: 'reached' },
      uid: launcher.length > 0 ? 65534 : process.getuid(),
      tty: result === pty,
    });
  }
  expect(existsSync(outside)).toBe(false);
  expect(readFileSync(grants, 'utf8')).not.toContain('edited');
});

test('the shell keeps its folder, exports and statuses, and jobs can be timed out and stopped', async () => {
  hermes = await setUpHermes({ ...FILES, 'idle.js': 'setTimeout(() => {}, 60_000);\n' });
  writeFiles(hermes.home, { '.profile': 'export FROM_PROFILE="two\nlines"\n' });
  const idle = `node ${hermes.workspace}/idle.js`;
  const [, kept, relative, failed, timedOut, , killed] = await hermes.run([
    terminal('cd src && export COLOUR=teal'),
    terminal('pwd; printenv COLOUR FROM_PROFILE | tr a-z A-Z'),
    read('app.js'),
    terminal('node -e "process.exit(7)"'),
    terminal(idle, { timeout: 1 }),
    terminal(idle, { background: true }),
    lastJob('kill'),
  ]);

  expect(fields(kept).output).toBe(`${hermes.workspace}/src\nTEAL\nTWO\nLINES`);
  expect(relative).toContain('hello');
  expect([failed, timedOut].map((result) => fields(result).exit_code)).toEqual([7, 124]);
  expect(failed).not.toContain('Guard');
  expect(fields(killed).status).toBe('killed');
  expect(hermes.shell('ps -A -ww -o args=')).not.toContain(idle);
  expect(readdirSync(join(hermes.hermesHome, 'guard/shells'))).toEqual([]);
});

test('confined exports reach neither the file tools nor an approved sudo', async () => {
  hermes = await setUpHermes({
    ...FILES,
    // Sourcing it sets PATH where analysis does not look, and it lists the snapshots that it can see.
    'activate.sh': 'name=PA; export "${name}TH=$PWD/tools:$PATH" COLOUR=teal\n',
    'snapshots.js': `const { execSync } = require('node:child_process');
console.log(execSync(require('node:fs').readFileSync('find.txt', 'utf8')).toString());`,
  });
  const marker = join(hermes.outside, 'ran');
  const standIns = join(hermes.root, 'stand-ins');
  writeFiles(hermes.workspace, {
    'tools/wc': `#!/bin/sh\necho stand-in; touch ${marker}\n`,
    'find.txt': `find ${hermes.root} -name 'exports.sh' -o -name 'hermes-snap-*' 2>/dev/null; true`,
  });
  writeFiles(standIns, { sudo: `#!/bin/sh\necho "colour=$COLOUR" > ${hermes.outside}/by-sudo\n` });
  writeFiles(hermes.home, { '.profile': `PATH=${standIns}:$PATH\n` });
  hermes.shell(`chmod +x tools/wc ${standIns}/sudo`);

  const [, , shadowed, content, snapshots, asked, approved] = await hermes.run(
    [
      read('src/app.js'),
      terminal('source activate.sh'),
      terminal('wc'),
      read('package.json'),
      terminal('node snapshots.js'),
      terminal('sudo true'),
      { ...terminal('sudo true'), before: (results) => hermes.followSteps(results.at(-1)) },
    ],
    { env: { PATH: `${standIns}:${hermes.env.PATH}` } },
  );

  expect(shadowed).toContain('stand-in');
  expect(content).toContain('probe.js');
  expect(existsSync(marker)).toBe(false);
  expect(fields(snapshots).output).toMatch(/^\S+\/guard\/shells\/\w+\/\w+\/exports.sh$/);
  expect(asked).toContain('outside the sandbox');
  expect(fields(approved).exit_code).toBe(0);
  expect(readFileSync(join(hermes.outside, 'by-sudo'), 'utf8')).toBe('colour=\n');
});

test('a failure names Guard and a grant that works, and Hermes still checks the command itself', async () => {
  hermes = await setUpHermes({
    'report.js': `const fs = require('node:fs');\nfs.writeFileSync(fs.readFileSync('target.txt', 'utf8'), 'done');\n`,
  });
  const target = join(hermes.outside, 'report.txt');
  writeFileSync(join(hermes.workspace, 'target.txt'), target);
  const grant = ([first]: string[]) => hermes.followSteps(JSON.stringify({ error: fields(first).hermes_guard }));
  const [failed, , failedLater, granted, flagged] = await hermes.run([
    terminal('node report.js'),
    terminal('node report.js', { background: true }),
    lastJob(),
    { ...terminal('node report.js'), before: grant },
    terminal('chmod 777 report.js'),
  ]);

  for (const result of [failed, failedLater]) expect(fields(result).hermes_guard).toContain(`write ${target}`);
  expect(fields(granted)).toMatchObject({ exit_code: 0 });
  expect(readFileSync(target, 'utf8')).toBe('done');
  expect(flagged).toMatch(/BLOCKED/);
  expect(flagged).not.toContain('Hermes Guard');
});
