import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { makeShop } from '../support/home.ts';

const shop = makeShop();
afterAll(shop.remove);

const cases = ['file-cases.jsonl', 'shell-cases.jsonl']
  .map((name) => readFileSync(new URL(name, import.meta.url), 'utf8'))
  .join('')
  .replaceAll('@WS@', shop.workspace)
  .replaceAll('@HOME@', shop.home)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(cases)('$group: $tool $args', ({ group: _, tool, args, expect: verdicts, ...caller }) => {
  expect(verdicts).toContain(shop.check(tool, args, caller).decision);
});
