// The built command and the plugin's child, on a tmpfs of 256 kB in a namespace of the test's own.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { homeForTest, rules } from '../support/decide.ts';
import { GUARD } from '../support/home.ts';

const GRANTS = Array.from({ length: 100 }, (_, n) => `  - { id: g${n}, action: tool, tool: t${n}, lifetime: once }\n`);

test.each([
  // With one block left, a write starts well and stops short.
  ['a full disk', 'head -c 4096 /dev/zero >gap; cat /dev/zero >filler 2>&-; rm gap', 'rm filler', 'the disk is full'],
  ['a read-only home', 'mount -o remount,ro,bind "$PWD"', 'mount -o remount,rw,bind "$PWD"', 'is read-only'],
])('%s is named, and loses nothing', (_, breakIt, mendIt, cause) => {
  const home = homeForTest({
    files: {
      '~/.hermes/': '',
      'guard-policy.yaml': `${'# a long policy\n'.repeat(300)}${rules('effect: deny, action: read')}`,
      'guard-grants.yaml': `grants:\n${GRANTS.join('')}`,
    },
  });
  const call = { ...home.call('t1'), otherCwds: [], remote: false, oneShot: false };
  const script = `
    mount -t tmpfs -o size=256k none "$HERMES_HOME" && cd "$HERMES_HOME" && cp "$OLDPWD"/*.yaml . || exit
    decide() { echo "$REQUEST" | "$NODE" "$CHILD"; }
    ${breakIt}
    "$NODE" "$GUARD" revoke --id g2 2>&1
    "$NODE" "$GUARD" pin add 'Ask first.' 2>&1
    decide
    ${mendIt}
    diff -r -x guard . ~/code/shop
    decide`;
  const env = {
    ...{ ...home.env, GUARD, NODE: process.execPath, CHILD: join(dirname(GUARD), 'plugin/child.cjs') },
    REQUEST: JSON.stringify({ id: 1, op: 'decide', home: home.locations.hermesHome, call }),
  };
  const output = execFileSync('unshare', ['-rm', 'bash', '-c', script], { cwd: home.workspace, env, encoding: 'utf8' });
  expect(output.trim().split('\n')).toEqual([
    expect.stringMatching(`^error: cannot write .*guard-grants.yaml.*${cause}`),
    expect.stringMatching(`^error: cannot write .*guard-policy.yaml.*${cause}`),
    expect.stringMatching(`"verdict":"deny".*${cause}`),
    expect.stringContaining('"verdict":"allow"'),
  ]);
});
