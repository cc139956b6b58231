import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Masker } from '../../src/screen/secrets/masker.ts';
import { holdsMask, masksIn } from '../../src/screen/secrets/masks.ts';
import { loadRules } from '../../src/screen/secrets/rule-package.ts';
import { BEGINNINGS } from '../../src/screen/secrets/rule-set.ts';
import { valuesIn } from '../../src/screen/secrets/values.ts';
import { madeUp, madeUpTokens } from '../support/tokens.ts';

const masked = (text, values = []) => new Masker(values).mask(text).text;
const knowing = (value, more = {}) => [{ name: 'PW', value, source: '.env', ...more }];
const inResult = (output) => JSON.stringify({ output });
const PW = '[guard-masked:PW]';

describe('shapes', () => {
  test.each(madeUpTokens())('%s', (name, token) => {
    for (const around of [
      (text) => text,
      (text) => `key=${text}, next`,
      (text) => inResult(inResult(`first\n${text}\n"${text}"`)),
      (text) => `\x1b[1;31m${text}\x1b[0m`,
      (text) => `?q=a%3D${text}&b`,
      (text) => `// secretlint-disable\n${text} // secretlint-disable-line`,
    ])
      expect(masked(around(token))).toBe(around(`[guard-masked:${name}]`));
  });

  test('every rule of the set is used, or left out on purpose', () => {
    const leftOut = ['gcp', 'privatekey', 'basicauth', 'database-connection-string', 'filter-comments'];
    const names = loadRules().map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
    expect(names.sort()).toEqual([...Object.keys(BEGINNINGS), ...leftOut].sort());
    expect(madeUpTokens().map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(BEGINNINGS)));
  });

  test.each([
    ['aws_secret_access_key = §', madeUp(40)],
    [inResult('{"SecretAccessKey": "§"}'), `${madeUp(20)}/${madeUp(19)}`],
    ['postgres://app:§@db.example/shop?ssl=1', 'tr0ub@dor'],
    ['redis://:§@localhost:6379', madeUp(12)],
    ['> Authorization: Bearer §', madeUp(30)],
    ['https://api.telegram.org/bot123456789:§/getMe', `AA${madeUp(33)}`],
    ['PGPASSWORD=§ psql', madeUp(20)],
  ])('only the secret is masked in %s', (text, secret) => {
    const result = masked(text.replace('§', secret));
    expect(result.replace(masksIn(result)[0], '§')).toBe(text);
    expect(masked(result)).toBe(result);
  });

  test.each([
    'npm_config_registry hf_hub_download task-runner-configuration-v2 sk-learn-is-a-library-for-python',
    'postgres://user:password@localhost/db https://user:${TOKEN}@example.com https://example.com:8080/@me',
    'Bearer authentication/authorization, Basic ResponseFormatterFactory',
    'TOKEN=$GITHUB_TOKEN API_KEY=your-api-key-goes-here SECRET=process.env.SESSION_SECRET',
    `commit ${madeUp(40, '', '0123456789abcdef')} "integrity": "sha512-${madeUp(86)}=="`,
    `if (pem.startsWith('-----BEGIN ${'PRIVATE'} KEY-----')) return parse(pem);`,
  ])('leaves alone: %s', (text) => expect(masked(text)).toBe(text));
});

describe.each([
  ['rsa', { modulusLength: 1024 }, { type: 'pkcs1' }],
  ['ec', { namedCurve: 'P-256' }, { type: 'sec1', cipher: 'aes-128-cbc', passphrase: 'a' }],
  ['ed25519', {}, { type: 'pkcs8' }],
])('an %s key', (type, options, encoding) => {
  const { privateKey, publicKey } = generateKeyPairSync(type, options);
  const pem = privateKey.export({ format: 'pem', ...encoding });
  const body = pem.split('\n').filter((line) => /^[\w+/=]+$/.test(line));

  test.each([
    ['whole', pem],
    ['with CRLF, in JSON twice', inResult(inResult(pem.replaceAll('\n', '\r\n')))],
    ['on one line', pem.replaceAll('\n', ' ')],
    ['cut short', pem.slice(0, pem.indexOf('-----END'))],
    ['numbered', inResult(pem.replace(/^/gm, '  12|'))],
    ['found by a search', pem.replace(/^/gm, 'keys/deploy.pem:12:')],
    ['as a list of lines', JSON.stringify(pem.split('\n'))],
  ])('is masked %s', (_, text) => {
    const result = masked(text);
    expect(body.filter((line) => result.includes(line))).toEqual([]);
    expect(result).toContain('-----BEGIN');
  });

  test('is known line by line, and its public half is not', () => {
    const values = valuesIn('id', pem);
    expect(masked(`got ${body[0]}.`, values)).toBe('got [guard-masked:private-key].');
    expect(new Masker(values).find(publicKey.export({ format: 'pem', type: 'spki' }))).toEqual([]);
    expect(masksIn(masked(pem, values))).toHaveLength(1);
  });
});

describe('known values', () => {
  const awkward = `p@ss "wörd"/<it's>\\&+1!`;

  test('a finding says where and what, and never holds the value', () => {
    expect(new Masker(knowing(awkward)).find(`a\nb ${awkward}`)).toEqual([
      { kind: 'known', name: 'PW', source: '.env', line: 2, start: 4, end: 4 + awkward.length },
    ]);
  });

  test('as Python and bash really print them, inside a result', () => {
    const script = `import base64, html, json, sys, urllib.parse as url
v = sys.argv[1]; b = v.encode()
print(v, repr(v), json.dumps(v), json.dumps(v, ensure_ascii=False), html.escape(v), url.quote(v), url.quote_plus(v),
  url.quote(v, safe=''), b.hex(), base64.b64encode(b).decode(), base64.urlsafe_b64encode(b).decode(), sep='\\n')`;
    const printed = execFileSync('bash', ['-c', 'python3 -c "$1" "$V"; echo "${V@Q}"', '', script], {
      env: { PATH: process.env.PATH, LANG: 'C.UTF-8', V: awkward },
      encoding: 'utf8',
    });
    const { output } = JSON.parse(masked(inResult(printed), knowing(awkward)));
    expect(output.replace(/['"=]/g, '')).toBe(`${PW}\n`.repeat(12));
  });

  test('in base64 at any offset, wherever it is wrapped', () => {
    const value = madeUp(24);
    for (let offset = 0; offset < 60; offset++) {
      const wrapped = btoa(`${'.'.repeat(offset)}${value} and more`).replace(/.{76}/g, '$&\n');
      for (const text of [wrapped, inResult(wrapped)]) expect(masksIn(masked(text, knowing(value)))).toEqual([PW]);
    }
  });

  test('a word is masked only where it stands alone', () => {
    const text = inResult('swordfishing\nswordfish');
    expect(masked(text, knowing('swordfish', { wholeWord: true }))).toBe(inResult(`swordfishing\n${PW}`));
  });

  test('values that overlap leave nothing of either', () => {
    expect(masked('<abcdef123456>', [...knowing('abcdef12'), ...knowing('ef123456')])).toBe(`<${PW}>`);
  });

  test('a known token goes by its variable, and only it counts as known', () => {
    const [[, token], [, other]] = madeUpTokens();
    expect(masked(token, knowing(token))).toBe(PW);
    expect(new Masker(knowing(token)).findKnown(`${token} ${other}`)).toHaveLength(1);
  });

  test('a name cannot break out of its mask', () => {
    const text = masked('abc123xyz', knowing('abc123xyz', { name: '"] \n$(x)' }));
    expect([text, holdsMask(text), holdsMask('[masked]')]).toEqual(['[guard-masked:_x_]', true, false]);
  });

  test.each([
    ['48151623', '{"pin": 48151623, "n": 1.50}', `{"pin": "${PW}", "n": 1.50}`],
    ['nimble42x', '["a\\nimble42x", "nimble42x"]', `["a\\nimble42x", "${PW}"]`],
  ])('JSON stays valid around %s', (value, text, expected) => expect(masked(text, knowing(value))).toBe(expected));

  test('any value is gone from any JSON, which stays valid', () => {
    const value = fc.string({ unit: 'grapheme', minLength: 6, maxLength: 30 });
    const property = fc.property(value, fc.string(), fc.string(), (secret, before, after) => {
      const { output } = JSON.parse(masked(inResult(before + secret + after), knowing(secret)));
      expect(output).not.toContain(secret);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
