import { expect, test } from 'vitest';
import { Gate } from '../../src/gate/gate.ts';
import { homeForTest, rules } from '../support/decide.ts';

test('a once grant covers the results of the search that spent it, and of no other', () => {
  const home = homeForTest({
    policy: rules('effect: deny, action: read, path: "**/.env"'),
    files: { 'docs/a.md': 'a', 'docs/.env': 'A=1' },
  });
  const gate = new Gate(home.locations);
  const search = home.call('search_files', { pattern: 'a', path: 'docs' }, { sessionId: 's1' });
  expect(home.guard('grant', '--action', 'read', '--path', 'docs', '--lifetime', 'once').status).toBe(0);
  expect(gate.searchFilter(search)('docs/a.md')).toBe(false);

  expect(gate.decide(search).verdict).toBe('allow');
  expect(['docs/a.md', 'docs/.env', 'README.md'].filter(gate.searchFilter(search))).toEqual(['docs/a.md']);
  expect(gate.searchFilter({ ...search, sessionId: 's2' })('docs/a.md')).toBe(false);

  expect(gate.decide(search).verdict).toBe('confirm');
  expect(gate.searchFilter(search)('docs/a.md')).toBe(false);
});
