// What holds for every policy. PROPERTY_RUNS and PROPERTY_SEED make a longer or another run.
import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Judge } from '../../src/gate/judge.ts';
import { callFor } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const RUNS = { seed: Number(process.env.PROPERTY_SEED ?? 9), numRuns: Number(process.env.PROPERTY_RUNS ?? 15) };
const STRICTNESS = { allow: 0, confirm: 1, deny: 2 };
const FILES = ['a/x.txt', 'a/b/y.md', 'a/b/.env', 'c/x.txt', 'c/new.md'];

const home = makeHome({
  files: Object.fromEntries(FILES.slice(0, -1).map((file) => [file, 'text'])),
  links: {
    '~/door': '~/code/shop',
    '~/deep': '~/code/shop/a/b',
    ...Object.fromEntries(FILES.map((file, n) => [`~/link${n}`, `~/code/shop/${file}`])),
  },
});
afterAll(home.remove);

// biome-ignore format: a table
const REQUESTS = [
  ...FILES.flatMap((file) => [`read ${file}`, `write ${file}`]), 'patch a/x.txt', 'read ~/link2', 'read ~stranger/x',
  'run cat a/b/.env', 'run grep -r x a', 'run cp a/x.txt c/', 'run rm -r a/b', 'run git push', 'run npm test', 'run cat "$X"',
  'run curl https://a.example', 'fetch b.example', 'fetch 10.0.0.1', 'tool memory',
];

const some = (...values) => fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 2 });
const inShop = ['**', 'a/**', 'a/b', 'a/b/**', '*/x.txt', '{a,c}/*', 'c/new.md'].map((each) => `~/code/shop/${each}`);
const paths = some(...inShop, '**/.env', '**/*.md', '~/**');
const channel = some('cli', 'sms', '*');
const scopeOf = (action, more) => fc.record({ action, channel, ...more }, { requiredKeys: ['action'] });
const fileScope = scopeOf(some('read', 'write', 'patch', '*'), { path: paths });
const scope = fc.oneof(
  { arbitrary: fileScope, weight: 3 },
  scopeOf(some('execute'), {
    command: some('git *', 'cat *', 'rm -r a/b', 'cat "$X"'),
    kind: some('*', 'run', 'destroy'),
    path: paths,
  }),
  scopeOf(some('network'), { host: some('*', '*.example', 'a.example', '10.0.0.1') }),
  scopeOf(some('tool'), { tool: some('*', 'memory') }),
);
const verdict = fc.constantFrom('allow', 'allow', 'confirm', 'deny');
const ruleOf = (effect) =>
  fc
    .tuple(scope, effect, fc.option(paths, { freq: 2 }))
    .map(([matchers, effect, except]) => ({ ...matchers, effect, ...(except && 'path' in matchers && { except }) }));
const policy = fc.record({
  defaults: fc.record({ global: fc.record({ '*': verdict, read: verdict }) }),
  channels: fc.record({ sms: fc.record({ write: verdict }) }),
  rules: fc
    .array(ruleOf(verdict), { minLength: 2, maxLength: 7 })
    .map((rules) => rules.map((rule, n) => ({ id: `r${n}`, ...rule }))),
});
const grants = fc
  .array(
    fc.tuple(
      scope,
      fc.constantFrom('once', 'persistent'),
      fc.option(some('r0', 'r1', 'r2', 'r0#except', 'added'), { nil: undefined }),
    ),
    { maxLength: 4 },
  )
  .map((all) => all.map(([matchers, lifetime, rule], n) => ({ id: `g${n}`, ...matchers, lifetime, rule })));
const caller = fc.record({ channel: fc.constantFrom('cli', 'sms') });

function decisions(policy, grants, caller, requests = REQUESTS) {
  for (const file of [home.locations.policy, home.locations.grants]) rmSync(file, { force: true });
  home.write({ [home.locations.policy]: JSON.stringify(policy), [home.locations.grants]: JSON.stringify({ grants }) });
  const judge = new Judge(home.locations);
  expect(judge.faults()).toEqual([]);
  return requests.map((request) => ({ request, ...judge.check(callFor(home, request, caller)) }));
}

const outcomes = (decided) => decided.map(({ request, verdict, rule }) => `${request}: ${verdict} ${rule}`);

test('adding a deny rule never allows more', () => {
  fc.assert(
    fc.property(policy, grants, caller, ruleOf(fc.constant('deny')), (policy, grants, caller, denial) => {
      const before = decisions(policy, grants, caller);
      const after = decisions({ ...policy, rules: [...policy.rules, { id: 'added', ...denial }] }, grants, caller);
      expect(outcomes(after.filter(({ verdict }, n) => STRICTNESS[verdict] < STRICTNESS[before[n].verdict]))).toEqual(
        [],
      );
    }),
    RUNS,
  );
});

test('the order of rules changes neither a verdict nor the rule that is named', () => {
  const reordered = policy.chain((each) =>
    fc.tuple(fc.constant(each), fc.shuffledSubarray(each.rules, { minLength: each.rules.length })),
  );
  fc.assert(
    fc.property(reordered, grants, caller, ([policy, rules], grants, caller) => {
      expect(outcomes(decisions({ ...policy, rules }, grants, caller))).toEqual(
        outcomes(decisions(policy, grants, caller)),
      );
    }),
    RUNS,
  );
});

test('no grant lifts a deny rule', () => {
  let denials = 0;
  fc.assert(
    fc.property(policy, grants, caller, (policy, grants, caller) => {
      const denied = decisions(policy, [], caller).filter(
        ({ verdict, rule }) => verdict === 'deny' && /^r\d/.test(rule),
      );
      const widest = {
        id: 'all',
        action: '*',
        lifetime: 'persistent',
        rule: policy.rules.flatMap(({ id }) => [id, `${id}#except`]),
      };
      const granted = [...grants, widest, { ...widest, id: 'commands', action: 'execute', kind: '*' }];
      const after = decisions(
        policy,
        granted,
        caller,
        denied.map(({ request }) => request),
      );
      expect(outcomes(after.filter(({ verdict }) => verdict !== 'deny'))).toEqual([]);
      denials += denied.length;
    }),
    RUNS,
  );
  expect(denials).toBeGreaterThan(RUNS.numRuns);
});

test('no spelling of a path changes its verdict', () => {
  const start = fc.constantFrom(
    '',
    './',
    '../shop/',
    'a/b/../../',
    '~/code/shop/',
    `${home.workspace}/`,
    `/${home.workspace}/`,
    `/..${home.workspace}/`,
  );
  const linked = fc.constantFrom('~/door/', '~/deep/../../', '~/door/../shop/');
  const spelling = fc.tuple(fc.oneof(start, linked), fc.constantFrom('/', '//', '/./'), fc.nat(FILES.length - 1));
  fc.assert(
    fc.property(policy, grants, caller, spelling, (policy, grants, caller, [start, slash, n]) => {
      const file = FILES[n];
      const verdicts = (path) =>
        decisions(
          policy,
          grants,
          caller,
          ['read', 'write', 'run cat', 'run echo >'].map((verb) => `${verb} ${path}`),
        ).map(({ verdict }) => verdict);
      const [plain, spelt] = [verdicts(file), verdicts(start + file.replaceAll('/', slash))];
      // A denial also matches the name as it is spelt, so a way through a link can be stricter, but never looser.
      const isNoLooser = (verdicts) => verdicts.every((each, index) => STRICTNESS[each] >= STRICTNESS[plain[index]]);
      if (/^~\/d/.test(start)) expect(spelt).toSatisfy(isNoLooser);
      else expect(spelt).toEqual(plain);
      expect(verdicts(`~/link${n}`)).toSatisfy(isNoLooser);
    }),
    RUNS,
  );
});
