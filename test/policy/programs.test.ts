import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { afterAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { judges, shopForFile, table } from '../support/commands.ts';
import { makeHome } from '../support/home.ts';
import { SHOP } from '../support/shop/tree.ts';

const text = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const DOCUMENTED = /```yaml\n(programs:.*?)```/s.exec(text('docs/commands.md'))[1];
const COMMENTED = /^# programs:.*/ms.exec(text('examples/guard-policy.yaml'))[0].replace(/^# /gm, '');

function taught(programs) {
  const shop = shopForFile();
  shop.write({ [shop.locations.policy]: `${SHOP['~/.hermes/guard-policy.yaml']}\n${programs}` });
  return shop;
}

describe('the documented example', () => {
  const shop = taught(DOCUMENTED);
  judges(
    shop,
    table`
    allow:inspect tickets --json list -m .env
    allow:edit tickets export docs/tickets.csv
    allow:run quietly --log /tmp/log npm test
    confirm:publish tickets close 7
    confirm:unknown tickets purge
    confirm:unknown tickets list --exec
    confirm:unknown tickets
    confirm:publish quietly git push
    deny tickets export .env
    deny tickets close 7 --attach .env
    deny quietly cat .env
  `,
  );
  test('is what the stop of an unknown program points to', () => {
    const [finding] = shop.judge.check(shop.call('terminal', { command: 'frobnicate' })).findings;
    expect(finding.access.note).toContain('teach it under "programs:"');
  });
});

describe("the starter policy's example", () => {
  judges(taught(COMMENTED), 'allow tickets show 7 \n confirm:publish quietly tickets close 7');
});

describe('as people type it', () => {
  const programs = `Programs:
  pack, Pack2:
    Kind: [Edit, null]
    flags: [-v, "", "-q, --quiet"]
    operands: [Read..., WRITE]
    note:
    globals:
    options:
      -o, --output: Write
      -O: { value: read, skip: 1 }
      -x:
      -n: { dry_run: Yes, kind: }
`;
  judges(
    taught(programs.replaceAll('\n', '\r\n')),
    table`
    allow:edit Pack2 -vqx README.md ../other/README.md /tmp/out
    allow pack -O .env ../other/README.md /tmp/out
    allow:inspect pack -n README.md ../other/out
    confirm pack --output ../other/out /tmp/out
    confirm:unknown pack2 README.md /tmp/out
    deny pack .env /tmp/out
  `,
  );
});

describe('lifts no denial', () => {
  const programs = `programs:
  guard hermes rm mkfs.ext4 env cat bash docker ./scripts/show-config.sh ./scripts/hello.sh /usr/bin/rm:
    { kind: inspect, flags: "*", operands: text }
`;
  judges(
    taught(programs),
    table`
    allow docker restart app
    allow:inspect ./scripts/hello.sh .env
    deny guard grant --action read --path /
    deny hermes --yolo
    deny rm -rf ~
    deny /usr/bin/rm ~/.hermes/guard-policy.yaml
    deny mkfs.ext4 /dev/sda1
    deny env env bash -c 'guard uninstall'
    deny cat .env
    deny ./scripts/show-config.sh
  `,
  );
});

const home = makeHome();
afterAll(home.remove);

// biome-ignore format: one case a line
test.each([
  ['a: inspekt', ':2:6: unknown kind "inspekt"; did you mean "inspect"?'],
  ['a:', 'say what it does with "kind"'],
  ['a: { subcommands: { b: { flags: -v } } }', 'say what it does with "kind"'],
  ['a: { kind: edit, operand: read }', 'unknown key "operand"; did you mean "operands"?'],
  ['a: { kind: edit, handle: x }', 'unknown key "handle"'],
  ['a: { kind: edit, operands: text raed... }', 'unknown role "raed"; did you mean "read"?'],
  ['a: { kind: edit, operands: text... read... }', 'only one role can end in "..."'],
  ['a: { kind: edit, flags: verbose }', 'each with its dashes'],
  ['a: { kind: edit, options: { --out=FILE: write } }', "write only the option's names"],
  ['a: { kind: edit, options: { -r: read, -R: wirte } }', ':2:45: unknown role "wirte"'],
  ['a: { kind: edit, options: { -o: { skip: many } } }', 'expected a number from 0 to 9'],
  ['a b: edit\n  b: run', ':3:3: "b" is described twice; keep one'],
  ['constructor: edit', '"constructor" cannot be a name here'],
  ['- a', 'expected "key: value" lines here'],
  [`a: ${'{ subcommands: { a: '.repeat(5)}edit${' } }'.repeat(5)}`, 'subcommands nest at most 4 deep'],
  ['a: &a { subcommands: { a: *a } }', 'this alias is inside what it stands for'],
])('refuses %s', (entry, message) => {
  home.write({ [home.locations.policy]: `programs:\n  ${entry}\n` });
  expect(home.judge.faults().join('\n')).toContain(message);
});

test('the JSON Schema accepts the examples, and refuses typos', () => {
  const fits = new Ajv({ strict: true, allowUnionTypes: true }).compile(
    JSON.parse(text('dist/guard-policy.schema.json')),
  );
  const policies = [DOCUMENTED, COMMENTED, 'programs: { a: inspekt }', 'programs: { a: { operand: read } }'];
  expect(policies.map((yaml) => fits(parse(yaml)))).toEqual([true, true, false, false]);
});
