import { afterAll, expect, test } from 'vitest';
import { type Home, makeShop } from './home.ts';

/** A shop that lasts as long as the test file. */
export function shopForFile(): Home {
  const shop = makeShop();
  afterAll(shop.remove);
  return shop;
}

/**
 * One test for each line of a table: the verdict, then the command. `confirm:publish` also asks that the command be of
 * that kind. `⏎` is a newline. The commands are judged as text and never run.
 */
export function judges(home: Home, table: string) {
  const rows = table.split('\n').flatMap((line) => {
    const [, verdict, kind, command] = /^\s*(allow|confirm|deny)(?::(\w+))?\s+(.*)$/.exec(line) ?? [];
    if (!verdict && line.trim() !== '') throw new Error(`not a case: ${line}`);
    return verdict ? [{ verdict, kind, command }] : [];
  });
  for (const { verdict, kind, command } of rows) {
    test(`${verdict}: ${command}`, () => {
      const report = home.check('terminal', { command: command.replaceAll('⏎', '\n') });
      expect(report.rule).not.toBe('builtin:error');
      expect(report.decision, JSON.stringify(report.accesses)).toBe(verdict);
      if (kind) expect(report.accesses.map((access) => access.kind)).toContain(kind);
    });
  }
}

/** Like `String.raw`, except that `\${` and `` \` `` stand for `${` and a backtick. */
export function table(strings: TemplateStringsArray): string {
  return strings.raw.join('').replace(/\\(\$\{|`)/g, '$1');
}
