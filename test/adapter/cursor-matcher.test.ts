import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../src/adapter/hooks/events.ts';

const { matcher } = HOOK_EVENTS.cursor.find(({ name }) => name === 'preToolUse');
const hooked = 'Write Read Delete SemanticSearch MultiEdit M MC MCP MCPx S Sh She Shel Shelf ShellX'.split(' ');
const names = [...hooked, 'Shell', 'MCP:', 'MCP:read'];

test("Cursor's matcher leaves out only the tools with events of their own, in engines without lookahead too", () => {
  expect(names.filter((name) => new RegExp(matcher).test(name))).toEqual(hooked);
  for (const [program, flag] of [
    ['grep', '-E'],
    ['rg', '-e'],
  ])
    expect(execFileSync(program, [flag, matcher], { input: names.join('\n'), encoding: 'utf8' })).toBe(
      `${hooked.join('\n')}\n`,
    );
});
