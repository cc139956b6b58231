import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Ranking } from '../../src/insight/report/ranking.ts';
import { summarise } from '../../src/insight/report/summary.ts';
import { makeHome } from '../support/home.ts';
import { approval, decision, logLines } from '../support/log.ts';

const MARKUP = `"'></code></title><img src=x onerror=alert(1)><script>alert(1)</script>&amp;`;
const LOG = '~/.hermes/guard/decisions.jsonl';
const redirected = [
  { action: 'execute', command: 'echo hi', decision: 'allow', rule: 'look' },
  { action: 'write', path: '/srv/a', decision: 'confirm', rule: 'outside' },
];

const home = makeHome({
  policy: `version: 1
rules:
  - { id: look, effect: allow, action: execute }
  - { id: own-log, effect: allow, action: read, channel: cli, path: ~/.hermes/** }
  - { id: docs, effect: allow, action: write, channel: discord, user: '1001', path: /srv/<b>docs/** }`,
  files: {
    [LOG]: `${logLines(
      decision(),
      decision({ channel: 'telegram' }),
      approval(),
      approval({ event: 'reject', by: MARKUP }),
      decision({ decision: 'allow' }),
      decision({ rule: 'outside', accesses: redirected }),
      decision({ command: 'x'.repeat(500), decision: 'deny', rule: 'no' }),
      decision({
        command: `${MARKUP}\x1b\u202e`,
        decision: 'deny',
        rule: MARKUP,
        channel: MARKUP,
        time: '2026-04-20T12:00Z',
      }),
    )}{"torn`,
  },
});
afterAll(home.remove);
afterEach(() => vi.unstubAllEnvs());

function homeWith(options) {
  const other = makeHome(options);
  onTestFinished(other.remove);
  return other;
}

test('the summary counts and ranks', () => {
  expect(JSON.parse(home.guard('report', '--json').stdout)).toMatchObject({
    decisions: { allow: 1, confirm: 3, deny: 2 },
    ...{ approved: 1, rejected: 1, unreadable_lines: 1, approximate: false },
    top: {
      asking_rules: [
        { name: 'ask', count: 2 },
        { name: 'outside', count: 1 },
      ],
      asking_commands: [
        { name: 'git push', count: 2 },
        { name: 'echo hi', count: 1 },
      ],
      asking_targets: [{ name: 'write /srv/a', count: 1 }],
    },
  });
  expect(summarise({ channel: ['telegram'] }, home.locations).decisions).toEqual({ allow: 0, confirm: 1, deny: 0 });
});

test('on a terminal, agent text stays text', () => {
  const { stdout } = home.guard('report');
  expect(stdout).toContain('Commands that ask most\n  2  git push\n');
  expect(stdout).toMatch(/^[ -~…\n]+$/);
});

test.each([
  ['2026-04-17T12:00Z', 'hour', 1, '2026-04-17 17:00'],
  ['2026-04-17T14:40Z', 'hour', 4, '2026-04-17 20:00'],
  ['2026-04-20T18:40Z', 'day', 5, '2026-04-21'],
  ['2026-12-01T12:00Z', 'month', 9, '2026-12'],
  ['2046-12-01T12:00Z', 'year', 21, '2046'],
])('a log that ends %s is charted by local %s', (time, unit, length, start) => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  const { locations } = homeWith({ files: { [LOG]: logLines(decision({ time, decision: 'deny' }), decision()) } });
  const { timeline } = summarise({}, locations);
  expect([timeline.unit, timeline.periods.length]).toEqual([unit, length]);
  expect(timeline.periods.at(-1)).toMatchObject({ start, deny: 1 });
});

test('a common name is found among more rare ones than are kept, even if it comes late', () => {
  const ranking = new Ranking();
  for (let index = 0; index < 30_000; index++)
    ranking.add([`rare ${index}`, ...(index >= 20_000 && index % 1000 === 0 ? ['common'] : [])]);
  expect([ranking.top()[0], ranking.hasForgotten]).toEqual([{ name: 'common', count: 10 }, true]);
});

test('there is a page even with no log and a broken policy', () => {
  const broken = homeWith({ policy: 'rules: [' });
  expect(broken.guard('report', '--html', 'a.html').stdout).toBe('No decisions.\n\nWrote a.html\n');
  expect(readFileSync(broken.path('a.html'), 'utf8')).toContain('until the policy is fixed');
  expect(broken.guard('report', '--html', 'no/a.html').stderr).toContain('cannot write the report');
});

test.each([
  ['guard log --since 1h --verdict deny -n 5 --json', 'allow'],
  ['guard report --channel cli', 'allow'],
  ['guard log --hermes-home /srv/other', 'confirm'],
  ['guard report --html a.html', 'confirm'],
  ['guard report --html ~/.hermes/guard-policy.yaml', 'deny'],
])('for the agent, %s is %s', (command, verdict) => {
  expect(home.check('terminal', { command }).decision).toBe(verdict);
});

test.each(['guard log', 'guard report'])('%s is a read of the log', (command) => {
  const { decision, accesses } = home.check('terminal', { command }, { channel: 'discord' });
  expect([decision, accesses[0].path]).toEqual(['confirm', home.locations.log]);
});

test('a quoted ~ in --html is a name, as it is to the gate', () => {
  expect(home.guard('report', '--html', '~/a.html').status).toBe(1);
});

test('in Chromium the page shows its parts, loads nothing, and keeps agent text as text', async () => {
  const file = home.path('report.html');
  expect(home.guard('report', '--html', file).status).toBe(0);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  await page.goto(pathToFileURL(file).href);

  expect(events).toEqual([pathToFileURL(file).href]);
  expect(await page.locator('script, img, a, details b').count()).toBe(0);
  expect(await page.locator('section:has-text("Denied most") code').last().innerText()).toBe(
    `${MARKUP}\\x1b\\xe2\\x80\\xae`,
  );
  expect(await page.locator('svg g').count()).toBe(4);
  const heights = await page
    .locator('svg g:first-of-type rect')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
  expect(heights.map((height) => Math.round(height / heights[0]))).toEqual([1, 3, 1]);
  await page.getByText('discord', { exact: true }).click();
  expect(await page.locator('details[open]').last().innerText()).toMatch(/allow\s.*\/srv\/<b>docs.*sender 1001/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
}, 60_000);
