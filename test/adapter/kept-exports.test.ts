// What a command that is lent credentials gets of the exports that real bash saved.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { keptExports, NO_EXPORTS } from '../../src/adapter/hermes/kept-exports.ts';

const folder = mkdtempSync(join(tmpdir(), 'guard-exports-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['BRANCH=x OTHER=y', 'git push origin "$BRANCH"', { expanded: { BRANCH: 'x' } }],
  ['A=x B=y', `git push origin \${A}-\${B:-z}`, { expanded: { A: 'x', B: 'y' } }],
  ['BRANCH=x', 'git push origin $BRANCHES', {}],
  [`T='Fix "a" - b\\c: $5'`, 'gh pr create -t "$T"', { expanded: { T: 'Fix "a" - b\\c: $5' } }],
  ['AWS_PROFILE=staging', 'aws s3 ls s3://$AWS_PROFILE', { exported: { AWS_PROFILE: 'staging' } }],
  ['GIT_SSH_COMMAND=tool', 'git push origin $GIT_SSH_COMMAND', { expanded: { GIT_SSH_COMMAND: 'tool' } }],
  ['PATH=/x IFS=/ BASH_ENV=x', 'git push $PATH $IFS $BASH_ENV', {}],
  ['FLAGS=-v', 'git push $FLAGS', {}],
  ['FLAGS=-f', 'git push $FLAGS', { doubtful: ['FLAGS'] }],
  ['B="x --receive-pack=tool"', 'git push origin $B', { doubtful: ['B'] }],
  ['B=+main C=:main R=ext::tool', 'git push $R $B $C', { doubtful: ['B', 'C', 'R'] }],
  [`N='a[$(tool)]'`, 'git push origin v$(($N))', { doubtful: ['N'] }],
  [`B=$'a\\tb'`, 'git push origin $B', { doubtful: ['B'] }],
])('export %s; %s', (exports, command, kept) => {
  const snapshot = join(folder, 'exports.sh');
  execFileSync('/bin/bash', ['-c', `export ${exports}; export -p > ${snapshot}`], { env: {}, stdio: 'ignore' });
  expect(keptExports(snapshot, command, { FLAGS: '-v' })).toEqual({ ...NO_EXPORTS, ...kept });
});
