// Tells a secret from the ordinary settings that share its file. Masking `localhost` would ruin every result.
import { SHORTEST_SECRET } from './known-values.ts';
import { holdsMask } from './masks.ts';

const SECRET_WORD =
  /(?:passwords?|passwd|passphrase|secrets?|token|apikey)$|^(?:pass|passcode|pwd?|psk|pin|pat|keys?|auth|authorization|bearer|creds?|credentials?|salt|pepper|seed|mnemonic|cookie|signature)$/;
/** A name that ends so is about a secret at most: `TOKEN_URL`, `KEY_ID`. */
const SETTING_WORD =
  /^(?:(?:user|host|file)?name|user|login|e?mail|ids?|sid|uuid|arn|account|tenant|project|org|host|domain|server|port|url|uri|endpoint|origins?|issuer|audience|region|zone|bucket|queue|topic|db|database|schema|path|file|dir|home|model|provider|driver|image|tag|branch|version|release|sha|commit|digest|fingerprint|env|mode|level|type|method|format|algorithm|alg|header|prefix|scopes?|label|title|info|description|source|locale|lang|tz|timezone|ttl|timeout|expiry|expires|at|length|size|limit|enabled|channels?|users)$/;
const NOT_SECRET =
  /\b(?:public|publishable|pub|certificate|cert)\b(?!.*\b(?:pass\w*|secret|private|token)\b)(?<!cert(?= key))|\b(?:cache|sort|partition|routing|foreign|idempotency|site) key$/;
const SECRET_ID = /\b(?:secret|session) id$/;

const STOCK_VALUE =
  /^(?:true|false|yes|no|on|off|null|none|nil|undefined|(?:en|dis)abled|required|optional|default|localhost|development|production|staging|test(?:ing)?|example|sample|dummy|placeholder|redacted|todo|unused|not[-_ ]?(?:set|needed|required|used)|admin|root|guest|user|postgres|mysql|redis|ollama|lm-studio|minioadmin|x-oauth-basic|(?:(?:my|test|dummy|example)[-_ ]?)?(?:pass(?:word|wd)?|pwd|secret|token|(?:api[-_ ]?)?key))$/i;
const TO_FILL_IN =
  /^(?:[a-z]+[-_])?(?:your[-_ ][a-z_ -]+|(?:change|replace)[-_ ]?(?:me|this|it|with)[a-z_ -]*|[a-z_ -]+[-_ ]here|x{3}[x_-]*|\.{3}|\*+)$/i;
const REFERENCE =
  /^(?:\$[A-Z_]+\d?|\$?\{.*\}|\$\(.*\)|<.*>|\[[A-Za-z_ ]+\]|%\w+%|%(?:\(\w+\))?s|(?:env|op|vault):[\w/ -]+)$|\$\{\w+/;
const ADDRESS = /^(?:[a-z][a-z\d+.:-]{0,30}:\/\/|(?:localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?(?:$|[,/])|arn:)/i;
const PATH = /^(?:~|\.{1,2}|[A-Z]:)?[/\\][\w./\\ @-]*$|^[\w./-]+\.(?:pem|key|json|p12|txt)$/;
const HOST_OR_DATE = /^(?:[\w.+-]+@)?[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,}(?::\d+)?|:\d+)$|^v?\d+[.:-]\d[\w.:+ -]*$/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const TWO_INNER_NUMBERS = /\d[a-z]+\d+[a-z]|\d[A-Z]+\d+[A-Z]/;
const SHORTEST_RANDOM = 16;
const SHORTEST_UNNAMED = 10;

export function isPlaceholder(value: string): boolean {
  return STOCK_VALUE.test(value) || TO_FILL_IN.test(value) || REFERENCE.test(value) || holdsMask(value);
}

/** Generated text keeps changing between digits, capitals and small letters. Words, even in camel case, do not. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_RANDOM || /\s/.test(value)) return false;
  const runs = value.match(/[A-Za-z\d]{8,}/g) ?? [];
  if (UUID.test(value) || runs.some((run) => run.length >= SHORTEST_RANDOM && TWO_INNER_NUMBERS.test(run))) return true;
  const longRuns = runs.join('');
  const pieces = longRuns.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return longRuns.length >= 12 && pieces.length >= 4 && longRuns.length / pieces.length < 4.2;
}

/**
 * The name decides where it can. Under a name that says nothing, a generated value is a secret; so is a mixture of
 * letters and digits or symbols, in a file of `variables` such as `.env`, where most values are secrets.
 */
export function isSecret(name: string, value: string, place: 'variables' | 'settings'): boolean {
  if (value.length < SHORTEST_SECRET || isPlaceholder(value) || ADDRESS.test(value)) return false;
  if (PATH.test(value) && (value.includes('.') || !looksRandom(value))) return false;
  const meaning = meaningOf(name);
  if (meaning !== 'unclear') return meaning === 'secret';
  if (HOST_OR_DATE.test(value) && !UUID.test(value)) return false;
  if (looksRandom(value)) return true;
  const isMixture = /^[^\s,]+$/.test(value) && /[A-Za-z]/.test(value) && /[\d!#$%&*?^]/.test(value);
  return place === 'variables' && value.length >= SHORTEST_UNNAMED && isMixture;
}

export function meaningOf(name: string): 'secret' | 'setting' | 'unclear' {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const [phrase, last = ''] = [words.join(' '), words.at(-1)];
  if (NOT_SECRET.test(phrase)) return 'setting';
  if (SECRET_ID.test(phrase)) return 'secret';
  if (SETTING_WORD.test(last)) return 'setting';
  return words.some((word) => SECRET_WORD.test(word)) ? 'secret' : 'unclear';
}
