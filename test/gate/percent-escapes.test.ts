import { expect, it } from 'vitest';
import { homeForTest, outcome, rules } from '../support/decide.ts';

it.each(['zoë/%6Beys.db', 'zoë/100%/%6Beys.db', '日本/100%/keys.db'])(
  'sees the denied file in an address that ends in %s',
  (name) => {
    const policy = rules('effect: deny, action: "*", path: ["/srv/zoë/**", "/srv/日本/**"]');
    const home = homeForTest({ policy });
    expect(outcome(home, `run sqlite3 'file:/srv/${name}' .dump`)).toBe('deny a');
    const read = home.call('mcp__db__read_resource', { uri: `db:///srv/${name}` });
    expect(home.judge.check(read)).toMatchObject({ verdict: 'deny', rule: 'a' });
  },
);
