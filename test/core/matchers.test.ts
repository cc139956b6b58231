import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS, KINDS } from '../../src/core/access.ts';
import { Anchors } from '../../src/core/anchors.ts';
import { CommandPattern, exactCommand } from '../../src/core/match/command-pattern.ts';
import { escapePath } from '../../src/core/match/path-syntax.ts';
import { Scope } from '../../src/core/match/scope.ts';
import { ScopeIndex } from '../../src/core/match/scope-index.ts';

const CALLER = { channel: 'cli' };
const scope = (matchers, reading = 'allowance') =>
  new Scope({ action: ACTIONS, ...matchers }, reading, new Anchors('/u'));
const at = (real, folds = false, spelt = real) => ({ real, spelt, type: 'file', folds });
const file = (path) => ({ type: 'file', action: 'read', path });
const command = (line, kind, path = at('/w')) => ({
  type: 'command',
  action: 'execute',
  kind,
  command: { words: line.split(' ') },
  path,
});
const host = (name) => ({ type: 'network', action: 'network', host: name });
const tool = (...names) => ({ type: 'tool', action: 'tool', names });

/** Which readings of the matchers take the access in. */
function matchedBy(matchers, access) {
  const readings = ['allowance', 'denial'].filter((reading) => scope(matchers, reading).matches(access, CALLER));
  return readings.length === 2 ? 'both' : (readings[0] ?? 'neither');
}

test.each([
  ['/w/**', '/w', 'both'],
  ['/w/**', '/w/.a/.b', 'both'],
  ['/w/**', '/w-old/a', 'neither'],
  ['/w/*', '/w/.a', 'both'],
  ['/w/*', '/w/a/b', 'denial'],
  ['/w', '/w/a', 'denial'],
  ['~/a', '/u/a', 'both'],
  ['/w/**/k/**', '/w/k', 'both'],
  ['/w/**/k/*.md', '/w/a/b/k/c.md', 'both'],
  ['**/a?', '/w/ab', 'both'],
  ['**/a?', '/w/a', 'neither'],
  ['/w/{a,b/c}', '/w/b/c', 'both'],
  ['/w/*/[id]/**', '/w/a/[id]/x', 'both'],
  ['/w/*/[id]/**', '/w/a/i/x', 'neither'],
  ['**/+(a|b)', '/w/a', 'neither'],
  ['**/!a', '/w/!a', 'both'],
  ['**/\\*', '/w/a', 'neither'],
  ['**/*.b$k', '/w/a.b$k', 'both'],
  ['**/*]', '/w/[a]', 'both'],
  ['**/*.key', '/w/two\nlines.key', 'both'],
  ['/w/x/../a', '/w/a', 'both'],
  ['/w/A', '/w/a', 'neither'],
])('path %j on %j: %s', (pattern, path, expected) => {
  expect(matchedBy({ path: [pattern] }, file(at(path)))).toBe(expected);
});

// biome-ignore format: one case a line
test.each([
  [{ path: ['**/.env'] }, file(at('/w/.ENV', true)), 'both'],
  [{ path: ['/w/caf\u00e9/*'] }, file(at('/w/CAFE\u0301/a', true)), 'both'],
  [{ path: ['/w/link'] }, file(at('/elsewhere', false, '/w/link')), 'denial'],
  [{}, command('ls', 'inspect'), 'both'],
  [{}, command('make', 'run'), 'denial'],
  [{ kind: ['run'] }, command('make', 'run'), 'both'],
  [{ kind: ['run'] }, command('ls', 'inspect'), 'neither'],
  [{ command: ['git *'] }, command('git', 'inspect'), 'both'],
  [{ command: ['git *'] }, command('git push', 'publish'), 'both'],
  [{ command: ['git *'] }, command('git reset --hard', 'destroy'), 'denial'],
  [{ command: ['git reset --hard'] }, command('git reset --hard', 'destroy'), 'both'],
  [{ command: ['git push'] }, command('git push -f', 'publish'), 'neither'],
  [{ command: ['git *'] }, command('gitk', 'unknown'), 'neither'],
  [{ command: ['ls *'] }, command('./ls', 'run'), 'denial'],
  [{ command: ['npm run test:*'] }, command('npm run test:unit', 'run'), 'both'],
  [{ command: ['ls \\*'] }, command('ls a', 'inspect'), 'neither'],
  [{ path: ['/**'], kind: ['destroy'] }, { ...command('dropdb a', 'destroy'), path: undefined }, 'neither'],
  [{ host: ['*.a.example'] }, host('b.c.a.example'), 'both'],
  [{ host: ['*.a.example'] }, host('a.example'), 'neither'],
  [{ host: ['a.example'] }, host('a.example.org'), 'neither'],
  [{ path: ['/**'] }, host('a.example'), 'neither'],
  [{ tool: ['MCP__git__*'] }, tool('mcp__Git__log'), 'both'],
  [{ tool: ['cronjob'] }, tool('cronjob_manage', 'cronjob'), 'both'],
  [{ user: ['*'] }, tool('memory'), 'neither'],
  [{ channel: ['*'] }, tool('memory'), 'both'],
])('%j on %j: %s', (matchers, access, expected) => {
  expect(matchedBy(matchers, access)).toBe(expected);
});

const SEEDED = { seed: 1, numRuns: 500 };
const pick = fc.constantFrom;
const oddText = fc.string({ unit: pick(...'ab *?{},[]()!+@|#$~^-\\\'"\n\té😀'), minLength: 1, maxLength: 6 });

test('an escaped name matches itself alone, before and after a wildcard', () => {
  const property = fc.property(oddText, oddText, pick('/w/', '/*/', '/w/*', '**/'), (name, other, start) => {
    const matches = (each) => scope({ path: [start + escapePath(name)] }).matches(file(at(`/w/${each}`)), CALLER);
    expect([matches(name), matches(other)]).toEqual([true, start === '/w/*' ? other.endsWith(name) : other === name]);
  });
  fc.assert(property, SEEDED);
});

test('an exact command matches its words, and has no wildcard', () => {
  const property = fc.property(fc.array(fc.oneof(oddText, pick('')), { minLength: 1 }), (words) => {
    const pattern = new CommandPattern(exactCommand(words));
    return pattern.isExact && pattern.matches(words, false);
  });
  fc.assert(property, SEEDED);
});

test('the index gives the same answers as trying every rule', () => {
  const joined = (separator, ...parts) =>
    fc.array(pick(...parts), { minLength: 1, maxLength: 3 }).map((each) => each.join(separator));
  const maybe = (item) => fc.option(fc.array(item, { minLength: 1, maxLength: 2 }), { nil: undefined, freq: 2 });
  const pattern = joined('/', 'a', 'B', '\u00e9', '*', '**', 'a*', '{a,b}', '[c]').map((each) => `/${each}`);
  const matchers = fc.oneof(
    fc.record({
      path: maybe(pattern),
      command: maybe(joined(' ', 'git', '/bin/git', 'g*', 'log', '*')),
      kind: maybe(pick(...KINDS)),
    }),
    fc.record({ host: maybe(joined('.', 'a', 'b', '*', '*a')) }),
    fc.record({ tool: maybe(joined('.', 'a', 'B', '*')) }),
  );
  const path = joined('/', 'a', 'A', 'b', 'B', 'e\u0301', '[c]').map((each) => `/${each}`);
  const resolved = fc.tuple(path, fc.boolean(), path).map((parts) => at(...parts));
  const access = fc.oneof(
    resolved.map(file),
    fc
      .tuple(joined(' ', 'git', './git', '/bin/git', 'log'), pick(...KINDS), resolved)
      .map((parts) => command(...parts)),
    joined('.', 'a', 'b', 'ba').map(host),
    fc.array(joined('.', 'A', 'b'), { minLength: 1, maxLength: 2 }).map((names) => tool(...names)),
  );
  const entries = fc.array(fc.tuple(matchers, pick('allowance', 'denial')), { minLength: 10, maxLength: 20 });
  const property = fc.property(entries, fc.array(access, { minLength: 10 }), (given, accesses) => {
    const items = given.map((parts, id) => ({ id, scope: scope(...parts) }));
    const index = new ScopeIndex(items);
    for (const each of accesses) {
      const matches = (item) => item.scope.matches(each, CALLER);
      expect(
        index
          .select(each, matches)
          .map(({ id }) => id)
          .sort((a, b) => a - b),
      ).toEqual(items.filter(matches).map(({ id }) => id));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 200 });
});
