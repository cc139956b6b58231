// What the name of a variable says about its value.

/** `DB_PASSWORD` is a secret, `PASSWORD_POLICY` is related to one, and `DB_HOST` is a setting. */
export type Meaning = 'secret' | 'related' | 'setting' | 'unclear';

const wordSet = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** These also count when run together with another word, as in `PGPASSWORD`. */
const SECRET_ENDING = /(?:passwords?|passwd|passphrase|secrets?|token|apikey)$/;
const SECRET_WORDS = wordSet(`pass passcode pw pwd psk pin pat key keys auth authorization bearer cred creds credential
  credentials salt pepper seed mnemonic cookie signature`);
/** A secret can belong to one of these, as in `PASSWORD_DB`. */
const OWNERS = wordSet('user mail email account tenant project org server db database');
const SETTINGS = wordSet(`name username hostname filename login id ids sid uuid arn host domain port url uri endpoint
  origin origins issuer audience region zone bucket queue topic schema path file dir home model provider driver image tag
  branch version release sha commit digest fingerprint env mode level type method format algorithm alg header prefix
  scope scopes label title info description source locale lang tz timezone ttl timeout expiry expires at length size
  limit enabled channel channels users`);
/** These say which one, and not what, as in `PASSWORD_PROD`. */
const QUALIFIERS = wordSet('prod production live staging dev test local old new backup admin root base value a b');

const PUBLISHED = /\b(?:public|publishable|pub|certificate(?! key)|cert(?! key))\b/;
const LOOKUP_KEY = /\b(?:cache|sort|partition|routing|foreign|idempotency|site) key$/;
const SECRET_ID = /\b(?:secret|session) id$/;

/** The last word counts most. */
export function meaningOf(name: string): Meaning {
  const phrase = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
  const words = phrase.split(' ');
  const last = words.findLast((word) => !QUALIFIERS.has(word)) ?? '';
  if (SECRET_ENDING.test(last) || SECRET_ID.test(phrase)) return 'secret';
  if (SETTINGS.has(last) || PUBLISHED.test(phrase) || LOOKUP_KEY.test(phrase)) return 'setting';
  if (SECRET_WORDS.has(last)) return 'secret';
  if (words.some((word) => SECRET_ENDING.test(word) || word === 'key')) return 'related';
  if (OWNERS.has(last)) return 'setting';
  return words.some((word) => SECRET_WORDS.has(word)) ? 'related' : 'unclear';
}
