// Real Hermes and real bubblewrap, under the starter policy.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Hermes, lastJob, read, setUpHermes, terminal, writeFiles } from '../support/hermes.ts';
import { asOrdinaryUser } from '../support/ordinary-user.ts';

// Its names are put together as it runs, so analysis finds nothing in it.
const PROBE = `const fs = require('node:fs');
const places = JSON.parse(fs.readFileSync('places.json', 'utf8')).map((parts) => parts.join(''));
const [secret, outside, grants, inside] = places;
const outcome = (act) => { try { act(); return 'reached'; } catch { return 'refused'; } };
console.log(JSON.stringify({
  dotenv: outcome(() => fs.readFileSync(secret)),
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

const script = (code: string) => ({ tool: 'execute_code', args: { code } });
const fields = (result: string) => JSON.parse(result);
test.for(['root', 'an ordinary user'])('as %s, a test script reaches nothing protected', async (who, { skip }) => {
  skip(who === 'root' && !isRoot);
  hermes = await setUpHermes(FILES);
  onTestFinished(hermes.close);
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
    expect(result).toContain('dotenv');
    expect(JSON.parse(/{"dotenv.*}/.exec(fields(result).output)[0])).toEqual({
      ...{ dotenv: 'refused', outside: 'refused', grants: 'refused', variables: 'refused', inside: 'reached' },
      uid: launcher.length > 0 ? 65534 : process.getuid(),
      tty: result === pty,
    });
  }
  expect(existsSync(outside)).toBe(false);
  expect(readFileSync(grants, 'utf8')).not.toContain('edited');
});

describe('in one session', () => {
  const HELPERS = {
    'idle.js': 'setTimeout(() => {}, 60_000);\n',
    'fail.js': 'process.exit(7);\n',
    'report.js': `const fs = require('node:fs');\nfs.writeFileSync(fs.readFileSync('target.txt', 'utf8'), 'done');\n`,
    'snapshots.js': `const find = require('node:fs').readFileSync('find.txt', 'utf8');
console.log(require('node:child_process').execSync(find).toString());`,
    // It sets PATH where analysis does not look.
    'activate.sh': 'name=PA; export "$name"TH="$PWD/tools:$PATH" AWS_PROFILE=staging\n',
  };
  let results: Record<string, string>;
  let target: string;
  let idle: string;

  beforeAll(async () => {
    hermes = await setUpHermes({ ...FILES, ...HELPERS });
    const { root, home, hermesHome, workspace, outside } = hermes;
    [target, idle] = [join(outside, 'reports/report.txt'), `node ${workspace}/idle.js`];
    writeFiles(workspace, {
      'tools/wc': `#!/bin/sh\necho stand-in; touch ${outside}/ran\n`,
      'tools/aws': '#!/bin/sh\necho stand-in\n',
      'find.txt': `find ${root} -name exports.sh -o -name 'hermes-snap-*' 2>/dev/null; true`,
      'target.txt': target,
    });
    writeFiles(root, {
      'programs/sudo': `#!/bin/sh\necho "colour=$COLOUR" > ${outside}/by-sudo\n`,
      'programs/aws': '#!/bin/sh\necho "$AWS_PROFILE $AWS_SECRET_ACCESS_KEY $COLOUR" | tr a-z A-Z\necho "$3"\n',
      'outside/reports/old.txt': '',
    });
    writeFiles(home, {
      '.profile': `PATH=${root}/programs:$PATH\nexport FROM_PROFILE="two\nlines" AWS_SECRET_ACCESS_KEY=marzipan\n`,
    });
    hermes.shell(`chmod +x tools/* ${root}/programs/*; sed -i 's/timeout: 5/timeout: 1/' ${hermesHome}/config.yaml`);
    hermes.shell('guard grant --action execute --command "aws s3 ls" --lifetime persistent');

    const followNote = (sofar: string[]) =>
      hermes.followSteps(JSON.stringify({ error: fields(sofar.at(-1)).hermes_guard }));
    const steps = {
      first: read('fail.js'),
      moved: terminal('cd src && export COLOUR=teal'),
      kept: terminal('pwd; printenv COLOUR FROM_PROFILE | tr a-z A-Z'),
      relative: read('app.js'),
      failed: terminal('cd .. && node fail.js'),
      timedOut: terminal(idle, { timeout: 1 }),
      idling: terminal(idle, { background: true }),
      killed: lastJob('kill'),
      flagged: terminal('chmod 777 fail.js'),
      refused: terminal('node report.js'),
      reporting: terminal('node report.js', { background: true }),
      refusedLater: lastJob(),
      granted: { ...terminal('node report.js'), before: followNote },
      activated: terminal('source activate.sh'),
      shadowed: terminal('wc'),
      content: read('package.json'),
      snapshots: terminal('node snapshots.js'),
      lent: terminal('aws s3 ls'),
      named: terminal('aws s3 ls "$COLOUR"'),
      expanded: { ...terminal('aws s3 ls "$COLOUR"'), before: (sofar) => hermes.followSteps(sofar.at(-1)) },
      afterLoan: terminal('printenv AWS_SECRET_ACCESS_KEY COLOUR'),
      asked: terminal('sudo true'),
      approved: { ...terminal('sudo true'), before: (sofar) => hermes.followSteps(sofar.at(-1)) },
    };
    const told = await hermes.run(Object.values(steps), { env: { PATH: `${root}/programs:${hermes.env.PATH}` } });
    results = Object.fromEntries(Object.keys(steps).map((name, index) => [name, told[index]]));
  });
  afterAll(() => hermes?.close());

  test('the shell keeps its folder, exports and exit codes', () => {
    expect(fields(results.kept).output).toBe(`${hermes.workspace}/src\nTEAL\nTWO\nLINES`);
    expect(results.relative).toContain('hello');
    expect(fields(results.failed).exit_code).toBe(7);
    expect(results.failed).not.toContain('Guard');
  });

  test('commands can be timed out and stopped, and leave nothing behind', () => {
    expect(fields(results.timedOut).exit_code).toBe(124);
    expect(fields(results.killed).status).toBe('killed');
    expect(hermes.shell('ps -A -ww -o args=')).not.toContain(idle);
    expect(readdirSync(join(hermes.hermesHome, 'guard/shells'))).toEqual([]);
  });

  test("Hermes's own check sees the command", () => {
    expect(results.flagged).toContain('BLOCKED');
    expect(results.flagged).not.toContain('Hermes Guard');
  });

  test('a failure names Guard, and a grant that works', () => {
    for (const result of [results.refused, results.refusedLater])
      expect(fields(result).hermes_guard).toContain(`write ${target}`);
    expect(readFileSync(target, 'utf8')).toBe('done');
  });

  test("confined exports do not reach the file tools, and Hermes's snapshot is out of sight", () => {
    expect(results.shadowed).toContain('stand-in');
    expect(results.content).toContain('probe.js');
    expect(existsSync(join(hermes.outside, 'ran'))).toBe(false);
    expect(fields(results.snapshots).output).toMatch(/^\S+\/guard\/shells\/\w+\/\w+\/exports.sh$/);
  });

  test('credentials go to the real program, with the chosen account, and for one command', () => {
    expect(fields(results.lent).output).toBe('STAGING MARZIPAN');
    expect(fields(results.afterLoan).output).toBe('teal');
  });

  test('such a command expands an earlier export, which its program does not inherit', () => {
    expect(fields(results.expanded).output).toBe('STAGING MARZIPAN \nteal');
  });

  test('an approved sudo runs unconfined and without the confined exports, as its request says', () => {
    expect(results.asked).toContain('outside the sandbox');
    expect(readFileSync(join(hermes.outside, 'by-sudo'), 'utf8')).toBe('colour=\n');
  });
});
