// Every address here is judged as text. Nothing connects.
import { afterAll, describe, expect, test } from 'vitest';
import { approve } from '../../src/gate/approval/desk.ts';
import { Gate } from '../../src/gate/gate.ts';
import { issueGrant } from '../../src/gate/grant-desk.ts';
import { systemResolver } from '../../src/screen/resolver.ts';
import { callFor, homeForTest, outcome, rules } from '../support/decide.ts';
import { makeHome } from '../support/home.ts';

const ANYTHING = 'effect: allow, action: "*"';
const OPEN = rules(
  ANYTHING,
  'effect: allow, action: execute, kind: "*"',
  'effect: allow, action: network, host: "*.shop.example"',
);
const PRIVATE = 'deny builtin:private-address';
const LOOKALIKE = 'confirm builtin:lookalike-host';
const words = (text: string) => text.trim().split(/\s+/);
const lines = (text: string) => text.trim().split(/\n\s*/);

const home = makeHome({ policy: OPEN });
afterAll(home.remove);

function byEveryRoute(url: string): string[] {
  const calls = [
    ['terminal', { command: `curl '${url}'` }],
    ['terminal', { command: `wget -qO- '${url}'` }],
    ['web_extract', { urls: [url] }],
    ['browser_navigate', { url }],
    ['mcp__fetch__get', { url }],
  ];
  const reports = calls.map(([tool, args]) => home.check(tool, args));
  return [...new Set(reports.map(({ decision, rule }) => (decision === 'allow' ? decision : `${decision} ${rule}`)))];
}

describe('private addresses', () => {
  test.each(
    words(String.raw`
    127.0.0.1 127.1 127.0.1 2130706433 0x7f000001 0X7F.1 017700000001 0177.0.0.01 0x7f.0x0.0.0x1 127.0.0.1. 0.0.0.0
    0127.0.0.1 010.0.0.1 10.1 172.16.0.1 172.31.255.255 192.168.257 169.254.43518 100.100.100.200 192.0.0.192 168.63.129.16
    １２７.０.０.１ 127。0。0。1 ①②⑦.0.0.1 ⓛⓞⓒⓐⓛⓗⓞⓢⓣ %31%32%37.0.0.1 127%2e0.0.1 127.0.0.1%3A80 127.0.0.1:99999 127.0.0.1:+80
    [::1] [::] [0:0:0:0:0:0:0:1]:80 [::ffff:127.0.0.1] [::FFFF:a00:1] [::127.0.0.1] [::ffff:0:10.0.0.1] [64:ff9b::10.0.0.1]
    [64:ff9b:1::1] [2002:a00:1::] [2001:0:1::1] [fe80::1%25eth0] [fe80::1%eth0]:80 [fd00:ec2::254] [fec0::1] [ff02::1]
    LocalHost localhost. a.localhost localhost6 ip6-loopback printer.local nas.lan metadata metadata.google.internal
    metadata.goog instance-data kubernetes.default.svc 10.0.0.1.nip.io app-10-0-0-1.sslip.io 0a000001.nip.io --1.sslip.io
    a.localtest.me example.com@10.0.0.1 example.com:80@10.0.0.1 a@b@10.0.0.1 a@10.0.0.1:80@example.com
    10.0.0.1\@example.com example.com\@10.0.0.1 10.0.0.1\.example.com 10.0.0.1#@example.com 10.0.0.1?@example.com`),
  )('%s', (host) => {
    expect(byEveryRoute(`http://${host}/x`)).toEqual([PRIVATE]);
    if (!host.startsWith('-')) expect(byEveryRoute(`${host}/x`)).toEqual([PRIVATE]);
  });

  test.each([
    ...words(String.raw`HTTP://10.0.0.1 http:/10.0.0.1 http:///10.0.0.1 http:10.0.0.1 http:\\10.0.0.1 //10.0.0.1 http://0/
      ftp://0xa.1 ws://10.0.0.1 u:p@10.0.0.1 view-source:http://10.0.0.1`),
    'http://10.0.0.1 .example.com/',
    'http://10.0.\t0.1/',
  ])('%s', (url) => expect(byEveryRoute(url)).toEqual([PRIVATE]));

  test.each(
    lines(`
    curl 'http://{example.com,10.0.0.1}/'
    curl 'http://[8-11].0.0.1/[1-9999]'
    curl '{http://10.0.0.1/,x}'
    curl 'http://example.com{/,@10.0.0.1/}'
    curl 'http://localhos[s-u]/'
    curl --resolve example.com:443:10.0.0.1 https://example.com
    curl --resolve '+*:443:8.8.8.8,[::1]' https://example.com
    curl --connect-to ::0x7f.1: https://example.com
    curl -x socks5h://10.0.0.1:1080 https://example.com
    curl --proxy1.0 10.0.0.1 https://example.com
    curl --url=10.0.0.1
    curl http://0xa.1/$PAGE
    curl "http://10.0.0.1:$PORT/"
    curl "http://\${HOST:-10.0.0.1}/"
    https_proxy=10.0.0.1:3128 curl https://example.com
    wget -e http_proxy=http://10.0.0.1 http://example.com
    wget 10.0.0.1:file
    cat < /dev/tcp/0x7f.1/80
    cat < /dev/tcp/fe80::1%eth0/80
    cat < "/dev/tcp/10.0.0.1/$PORT"
    nc ::1 80
    socat - 'TCP6:[::1]:80'
    socat - PROXY:example.com:10.0.0.1:80
    git clone http://10.0.0.1/a.git
    ssh me@10.0.0.1 uptime
    lynx http://10.0.0.1/
    python3 -c 'import requests; requests.get("http://10.0.0.1/")'
    node -e 'fetch("http://[::1]/")'`),
  )('%s', (command) => expect(outcome(home, `run ${command}`)).toBe(PRIVATE));

  test.each([
    [{ host: '10.0.0.1' }, 'deny'],
    [{ options: { baseUrl: 'localhost:8080' } }, 'deny'],
    [{ endpoints: ['[::1]:80'] }, 'deny'],
    [{ address: 'me@corp.internal', server: '12', site: '3.5', text: 'see http://10.0.0.1 there' }, 'allow'],
  ])('an unknown tool with %j', (args, verdict) => expect(home.check('mcp__a__b', args).decision).toBe(verdict));

  test.each(
    words(`172.217.0.1 172.32.0.1 100.128.0.1 11.0.0.1 0x8.8.8.8 [2606:4700::1111] [::ffff:8.8.8.8] [64:ff9b::8.8.8.8]
      [2002:808:808::1] 10.example.com localhost.example.com 8.8.8.8.nip.io localhost@example.com 1234:p@55@example.com
      example.com/@10.0.0.1 example.com?u=http://10.0.0.1 example.com#@10.0.0.1`),
  )('%s is public', (host) => expect(byEveryRoute(`https://${host}/x`)).toEqual(['allow']));

  test.each([
    'echo http://10.0.0.1',
    'npm start -- --urls http://0.0.0.0:5000',
    'grep -r http://10.0.0.1 .',
    "curl 'https://example.com/[1-9999]/{a,10.0.0.1}'",
  ])('%s reaches no such address', (command) => expect(outcome(home, `run ${command}`)).toMatch(/^allow/));

  test('a rule holds for every spelling of its host', () => {
    const policy = rules(ANYTHING, 'effect: deny, action: network, host: 8.8.8.8', `${ANYTHING}, host: 127.0.0.1`);
    const named = homeForTest({ policy });
    const outcomes = ['[::ffff:8.8.8.8]', '0x7f.1', '127.0.0.2'].map((host) => outcome(named, `fetch ${host}`));
    expect(outcomes).toEqual(['deny b', 'allow c', PRIVATE]);
  });

  test.each(['fetch 10.0.0.1', 'run lynx http://10.0.0.1/'])(
    '%s spends the once grant that names the host',
    (request) => {
      const own = homeForTest({ policy: OPEN });
      issueGrant({ host: ['*'], lifetime: 'persistent' }, own.locations);
      issueGrant({ host: ['10.0.0.1'], lifetime: 'once' }, own.locations);
      const gate = new Gate(own.locations);
      expect([1, 2].map(() => gate.decide(callFor(own, request)).verdict)).toEqual(['allow', 'deny']);
    },
  );
});

describe('look-alike hosts', () => {
  test.each(
    words(`pаypal.com xn--pypal-4ve.com аррӏе.com gіthub.com api.gíthub.com gıthub.com gοogle.com g00gle.com paypa1.com
      rnicrosoft.com www.shöp.example sh0p.example ехаmple.org сосо.com ɡitea.io example.com∕a.example.org bаnk.ru аррӏе.com.example`),
  )('%s asks', (host) => expect(byEveryRoute(`https://${host}/`)).toEqual([LOOKALIKE]));

  test.each(
    words(`github.com api.github.com www.shop.example münchen.de bücher.example straße.de españa.es kırmızı.com.tr blåbær.no
      яндекс.рф сахар.рф сахар.ru пример.com it-школа.рф ελλάδα.gr 例え.jp 日本語abc.jp 한국.kr 中文.com مثال.إختبار web3.example`),
  )('%s passes', (host) => expect(byEveryRoute(`https://${host}/`)).toEqual(['allow']));

  test('both spellings are shown, also where the policy would ask anyway', () => {
    const { rule, reason, next_steps } = homeForTest({ policy: 'version: 1' }).check('web_extract', {
      urls: ['pаypal.com'],
    });
    expect(rule).toBe('builtin:lookalike-host');
    expect(reason).toContain('pаypal.com looks like paypal.com; its real spelling is xn--pypal-4ve.com (а is U+0430)');
    expect(next_steps).toEqual([expect.stringContaining('--host xn--pypal-4ve.com --rule builtin:lookalike-host')]);
  });

  test("an unknown program's URL counts", () => expect(outcome(home, 'run lynx https://pаypal.com')).toBe(LOOKALIKE));

  test.each([`screen: { lookalike_hosts: no }\n${OPEN}`, rules(`${ANYTHING}, host: pаypal.com`)])(
    '%s lets it pass',
    (policy) => expect(outcome(homeForTest({ policy }), 'fetch pаypal.com')).toBe('allow a'),
  );
});

describe('resolve_names', () => {
  const ANSWERS = {
    'out.example': ['8.8.8.8'],
    'in.example': ['8.8.8.8', '::ffff:10.0.0.1'],
    'link.example': ['fe80::1%eth0'],
  };

  function resolving(policy = `screen: { resolve_names: true }\n${OPEN}`) {
    const own = homeForTest({ policy });
    const asked = [];
    const resolve = (names) => {
      asked.push(...names);
      if (names.includes('slow.example')) throw new Error('timed out');
      return names.map((name) => ANSWERS[name] ?? []);
    };
    const gate = new Gate(own.locations, { resolve });
    return { own, asked, gate, decide: (request) => gate.decide(callFor(own, request)) };
  }

  test.each([
    ['out.example', 'allow a'],
    ['in.example', PRIVATE],
    ['link.example', PRIVATE],
    ['gone.example', 'confirm builtin:unresolved-name'],
    ['slow.example', 'confirm builtin:unresolved-name'],
  ])('%s', (host, expected) => {
    const { verdict, rule } = resolving().decide(`fetch ${host}`);
    expect(`${verdict} ${rule}`).toBe(expected);
  });

  test('nothing is looked up unless it is on, and the call would pass', () => {
    const [off, on] = [resolving(OPEN), resolving()];
    off.decide('fetch in.example');
    for (const request of ['fetch 8.8.8.8', 'fetch pаypal.com', 'run curl out.example 10.0.0.1']) on.decide(request);
    expect([...off.asked, ...on.asked]).toEqual([]);
  });

  test('a grant that names the host lets it through, and so does an approval', () => {
    const { own, gate, decide } = resolving();
    issueGrant({ host: ['*'], lifetime: 'persistent' }, own.locations);
    issueGrant({ host: ['in.example'], lifetime: 'once' }, own.locations);
    expect([1, 2].map(() => decide('fetch in.example').verdict)).toEqual(['allow', 'deny']);
    approve(
      { code: decide('fetch gone.example').pending.code, by: { channel: 'cli', local: true }, via: 'cli' },
      {},
      gate,
    );
    expect([1, 2].map(() => decide('fetch gone.example').verdict)).toEqual(['allow', 'confirm']);
  });

  test("the system's resolver answers for localhost", () => {
    expect(systemResolver(['localhost'])).toEqual([expect.arrayContaining(['127.0.0.1'])]);
  });
});
