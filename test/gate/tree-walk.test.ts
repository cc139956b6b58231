import { renameSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { homeForTest } from '../support/decide.ts';
import { SHOP } from '../support/shop/tree.ts';

const policy = SHOP['~/.hermes/guard-policy.yaml'];

test('a repeated search sees each change to the tree, the ignore files and the policy', async () => {
  const home = homeForTest({ policy, files: { 'a/b/c.ts': '', 'a/keys/d.ts': '', '.ignore': '.env\n' } });
  const verdict = () => home.check('terminal', { command: 'rg --hidden x' }).decision;
  const changes = [
    [() => home.write({ 'a/b/.env': '' }), 'allow'],
    [() => home.write({ '.ignore': '.ENV\n' }), 'deny'],
    [() => rmSync(home.path('a/b/.env')), 'allow'],
    [() => renameSync(home.path('a/keys'), home.path('a/secrets')), 'deny'],
    [() => renameSync(home.path('a/secrets'), home.path('a/keys')), 'allow'],
    [() => home.write({ 'a/b/.env.local': '' }), 'deny'],
    [() => rmSync(home.path('a/b/.env.local')), 'allow'],
    [() => home.write({ [home.locations.policy]: policy.replace('**/secrets/**', '**/c.ts') }), 'deny'],
  ] as const;
  for (const [change, expected] of changes) {
    // Only a folder that has been still for a moment is remembered.
    await setTimeout(30);
    verdict();
    change();
    expect(verdict(), String(change)).toBe(expected);
  }
});

test('a folder is walked by each link that leads to it, but a loop only once', () => {
  const home = homeForTest({
    policy,
    files: { 'store/.env': '' },
    links: { 'links/a': '../store', 'links/b': '../store', 'store/loop': '.' },
  });
  const verdict = (globs: string) => home.check('terminal', { command: `rg -uuL x links ${globs}` }).decision;
  expect(verdict("-g '!links/a/.env'")).toBe('deny');
  expect(verdict("-g '!links/b/.env'")).toBe('deny');
  expect(verdict("-g '!.env'")).toBe('allow');
});
