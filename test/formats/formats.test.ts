// Each JSON file here holds a Hermes home as one release wrote it. Add one for a new format; never change an old one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readLog } from '../../src/audit/read.ts';
import { ConsentStore } from '../../src/grants/consent-store.ts';
import { PendingStore } from '../../src/grants/pending-store.ts';
import { RecordStore } from '../../src/machine/undo/store.ts';
import { TrialStore } from '../../src/sandbox/trial/store.ts';
import { homeForTest, outcome } from '../support/decide.ts';

const RELEASES = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.json'));

test.each(RELEASES)('the files in %s open and mean the same', (name) => {
  const home = homeForTest();
  const { locations } = home;
  const saved = JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('/home/user', home.home));
  for (const [file, text] of Object.entries(saved.files)) home.write({ [join(locations.hermesHome, file)]: text });
  vi.setSystemTime(saved.written_at);
  onTestFinished(() => void vi.useRealTimers());

  const requests = ['read a', 'read .env', 'tool memory', 'write ~/notes', 'run git push', 'fetch docs.example'];
  expect(requests.map((request) => outcome(home, request, { sessionId: 's1' }).replace(/:grant-\w+/, ''))).toEqual([
    'allow workspace',
    'deny env-files',
    'allow grant',
    'allow grant',
    'allow grant',
    'allow hosts',
  ]);
  expect(outcome(home, 'write a', { channel: 'sms' })).toBe('deny channel-default:sms:write');
  const events = [...readLog(locations.log, expect.unreachable)].map(({ event }) => event);
  expect(events.slice(0, 6)).toEqual(['grant', 'grant', 'grant', 'decision', 'decision', 'decision']);
  expect(new PendingStore(locations).list()).toMatchObject([{ call: { tool: 'write_file' } }]);
  expect(new ConsentStore(locations).take('key')).toEqual({ code: 'abcde', by: 'telegram:1001' });
  expect(new TrialStore(locations).list()).toMatchObject({ trials: [{ command: ['touch', 'new'] }], problems: [] });
  expect(new RecordStore(locations).list()).toMatchObject({ records: [{ target: '192.0.2.1' }], problems: [] });
});
