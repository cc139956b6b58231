import { expect, test } from 'vitest';
import { valuesIn } from '../../src/screen/secrets/values.ts';
import { madeUp } from '../support/tokens.ts';

const RANDOM = madeUp(32);
const valuesOf = (file, text) => valuesIn(file, text).map(({ value }) => value);

test.each([
  ['.env', 'DB_PASSWORD=§', 'hunter2'],
  ['.env', 'DB_PASS=§', 'swordfish'],
  ['.env', '\uFEFFexport apiKey = "§" # ours\r\nA=1\r\n', 'correct horse battery'],
  ['.env', "SESSION_SECRET='§'", 'super-secret-value'],
  ['.env', 'PASSWORD=§ # note', 'ab#cd$ef'],
  ['.env', 'PASSWORD=§#note', 'abc123def'],
  ['.env', 'PASSWORD="a\\"b\\\\cdef"', 'a"b\\cdef'],
  ['.env', 'SECRET="§"\nA=1', 'two lines\nof it'],
  ['.env', 'TOKEN=§\nTOKEN=another-1', 'first-one'],
  ['.env', '# OLD_TOKEN=§', RANDOM],
  ['.env', 'PASSWORD_PROD_2=§', 'swordfish'],
  ['.env', 'TOKEN_FOR_BILLING=§', 'abc-123'],
  ['.env', 'API_TOKEN=§', '{a9x-77Qz}'],
  ['.env', 'MAGIC=§', 'correct-horse-battery-staple'],
  ['.env', 'AMQP=amqp://bob:§@mq.example.com', 'a/b#c9xx'],
  ['.env', 'PASSWORD_DB=§', 'hunter2'],
  ['secrets/database', '§\n', RANDOM],
  ['.env', 'PIN=§', '481516'],
  ['.env', 'CERT_PASSWORD=§', 'swordfish'],
  ['.env', 'STRIPE=§', RANDOM],
  ['.env.local', 'WHATEVER=§', 'canary-7f3a9c'],
  ['.env', 'AWS_SECRET_ACCESS_KEY=§', `/${madeUp(39)}`],
  ['.env', 'API_KEYS=a,§,b', RANDOM],
  ['.env', 'HEADERS_AUTH="Token §"', RANDOM],
  ['.env', 'DATABASE_URL=postgres://app:s3cr%40t-pw@db:5432/shop', 's3cr@t-pw'],
  ['.env', 'SENTRY_DSN=https://§@o1.example.com/2', RANDOM],
  ['.env', 'FEED_URL=https://example.com/feed?page=2&token=§', 'tok-12345'],
  ['.env', 'ALERTS=https://example.com/api/webhooks/12/§', RANDOM],
  ['.env', 'DB="Server=db;User Id=app;Password=§;"', 'tr0ubador'],
  ['.env', `ACCOUNT='{"type":"a","client_secret":"§"}'`, 'tr0ubador'],
  ['auth.json', '{"providers":{"nous":{"refresh_token":"§"}}}', 'tr0ubador'],
  ['auth.json', '{"tokens":["§"],}\n"api_key": "§",', RANDOM],
  ['config.json', `{"auths":{"a":{"auth":"${btoa('me:tr0ubador')}"}}}`, 'tr0ubador'],
  ['hosts.yml', 'github.com:\n  users: { me: { oauth_token: § } }', 'tr0ubador'],
  ['secrets.yaml', 'a: 1\n---\npassword: |\n  §\n', 'tr0ubador'],
  ['config', 'users:\n- name: me\n  user:\n    token: §', 'tr0ubador'],
  ['credentials', '[default]\naws_session_token = §', 'tr0ubador'],
  ['credentials.toml', '[registry]\ntoken = "§"', 'tr0ubador'],
  ['.npmrc', '//registry.example.com/:_authToken=§', 'tr0ubador'],
  ['.netrc', 'machine example.com login me password §', 'tr0ubador'],
  ['.netrc', 'machine example.com\n  password "§"', 'two words'],
  ['.pgpass', 'db:5432:*:app:tr0u\\:bador', 'tr0u:bador'],
  ['.git-credentials', 'https://me%40example.com:§@example.com', 'tr0ubador'],
  ['.git-credentials', 'https://§@example.com', RANDOM],
  ['.vault-token', '§\n', 'tr0ubador'],
  ['master.key', '§', `${RANDOM}==`],
])('%s: %j', (file, text, secret) => {
  expect(
    valuesOf(
      `/srv/${file}`,
      text.replaceAll('§', () => secret),
    ),
  ).toContain(secret);
});

test.each([
  'DEBUG=true',
  'AUTH=disabled',
  'DB_HOST=localhost',
  'PORT=543210',
  'NODE_ENV=production',
  'AWS_REGION=eu-central-1',
  'LLM_MODEL=anthropic/claude-sonnet-4-20250514',
  'S3_BUCKET=shop-assets-2026',
  'REDIS=cache-1.internal:6379',
  'BIND=127.0.0.1:8080',
  'CONTACT=ops2@example.com',
  'STARTED=2026-04-17T21:00:00Z',
  'GREETING="Welcome to shop 24"',
  'MAX_TOKENS=1000000',
  'TOKEN_TTL=86400000',
  'TOKEN_URL=https://example.com/oauth2/token?grant_type=client_credentials',
  'AUTH_HEADER=Authorization',
  'CACHE_KEY=products',
  'AUTH_USER=alice99',
  'AUTH0CLIENT_SECRET=\n#B2B_API_KEY=\n##########',
  'PASSWORD_POLICY=strong',
  'PLATFORM=linux/amd64',
  'FEATURES=oauth2-login',
  'MIRROR=https://example.com:8443/scoped/@shop/cart',
  'SSH_KEY=/home/me/.ssh/id_ed25519',
  'TLS_KEY=certs/server.key',
  'DATABASE_URL=postgres://postgres:postgres@localhost:5432/shop',
  'DB_USER=shopapp\nDB_PASSWORD=shopapp',
  'API_KEY=your-api-key-here',
  'API_KEY=sk-xxxxxxxxxxxx',
  'API_KEY=<paste it>',
  'API_KEY=${OTHER_KEY}',
  'API_KEY=\nNEXT=production',
  'PASSWORD=changeme',
  'PASSWORD=[guard-masked:PASSWORD]',
  '# Token: optional, see the manual',
  `CLIENT_ID=${RANDOM}`,
  `NEXT_PUBLIC_MAPS_KEY=${RANDOM}`,
])('ordinary: %j', (text) => expect(valuesOf('.env', text)).toEqual([]));

test.each([
  ['id_ed25519.pub', `ssh-ed25519 ${RANDOM} me@example.com`],
  ['known_hosts', `example.com ssh-ed25519 ${RANDOM}`],
  ['config', 'Host work\n  HostName example.com\n  IdentityFile=~/.ssh/work\n  PasswordAuthentication=no'],
  ['config', `current-context: gke_shop_europe-west1_prod\ncertificate-authority-data: ${RANDOM}`],
  ['ca.pem', `-----BEGIN CERTIFICATE-----\n${madeUp(64)}\n${madeUp(22)}==\n-----END CERTIFICATE-----\n`],
  ['a.json', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['a.yaml', '['.repeat(5000)],
  ['.env', '\0\uFFFD"\'='],
])('nothing in %s', (file, text) => expect(valuesOf(file, text)).toEqual([]));

test('a value has its name and file, unless the name is a secret too', () => {
  expect(valuesIn('a/auth.json', JSON.stringify({ password: 'swordfish', [RANDOM]: madeUp(30) }))).toEqual([
    { name: 'password', value: 'swordfish', source: 'a/auth.json', wholeWord: true },
    { name: 'secret', value: madeUp(30), source: 'a/auth.json', wholeWord: false },
  ]);
});
