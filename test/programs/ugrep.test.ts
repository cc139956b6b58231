import { afterAll, expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';

const home = makeHome({
  policy: `version: 1
defaults: {global: {read: allow, execute: allow}}
rules: [{id: env, effect: deny, action: read, path: "**/.env"}]`,
  files: { '.env': '', 'a.js': '', list: '.env\n', 'api/.env': '', 'api/b.js': '', 'deep/er/.env': '', 'src/c.js': '' },
});
afterAll(home.remove);

test.each([
  ['grep KEY .', 'allow', 'deny'],
  ['grep KEY *', 'allow', 'deny'],
  ['grep -in KEY api', 'allow', 'deny'],
  ['grep -2 KEY deep', 'allow', 'deny'],
  ['grep -n2 KEY', 'allow', 'deny'],
  ['grep --depth=2 KEY deep', 'allow', 'deny'],
  ['grep -r --include=*.js -O env KEY .', 'allow', 'deny'],
  ['grep -r --include=api/.env KEY .', 'allow', 'deny'],
  ["grep -r --exclude=.env --exclude='!.env' KEY .", 'allow', 'deny'],
  ["grep -r --exclude='[[:punct:]]env' KEY .", 'allow', 'deny'],
  ['grep --depth=2 KEY', 'allow', 'deny'],
  ['grep --from=list KEY a.js', 'allow', 'confirm'],
  ['grep KEY src deep a.js', 'allow', 'allow'],
  ['grep --exclude=.env KEY *', 'allow', 'allow'],
  ['grep -rniE --line-number -A2 --include=*.js KEY .', 'allow', 'allow'],
  ['grep -r --include="**/*.js" --exclude=.env KEY .', 'allow', 'allow'],
  ['grep -3 KEY a.js', 'allow', 'allow'],
  ['cat a.js | grep -oP KEY', 'allow', 'allow'],
  ['egrep KEY .', 'allow', 'allow'],
  ['grep -r KEY .', 'deny', 'deny'],
])('%s is %s with grep, and %s where that may be ugrep', (command, ...verdicts) => {
  expect([false, true].map((hasUgrep) => home.check('terminal', { command }, { hasUgrep }).decision)).toEqual(verdicts);
});
