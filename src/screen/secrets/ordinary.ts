// Tells a secret from the ordinary settings that share its file. Masking `localhost` would ruin every result.
import { SHORTEST_SECRET } from './known-values.ts';
import { holdsMask } from './masks.ts';
import { meaningOf } from './names.ts';

const STOCK_VALUES = new Set(
  `true false yes no on off null none nil undefined enabled disabled required optional default localhost
  development production staging test testing example sample dummy placeholder redacted todo unused notset notneeded
  notrequired notused admin root guest user postgres mysql redis ollama lmstudio minioadmin xoauthbasic`.split(/\s+/),
);
const OWN_NAME = /^(?:my|test|dummy|example)?(?:pass|password|passwd|pwd|secret|token|key|apikey)$/;
const TO_FILL_IN =
  /^(?:[a-z]+[-_])?(?:your[-_ ][a-z_ -]+|(?:change|replace)[-_ ]?(?:me|this|it|with)[a-z_ -]*|[a-z_ -]+[-_ ]here|x{3}[x_-]*|\.{3}|\*+)$/i;
/** `$NAME`, `${NAME}`, `{name}`, `<name>`, `%NAME%` and their like. */
const REFERENCE =
  /^(?:\$[A-Z_]+\d?|\{[\w.()[\]'"]*\}|\{\{.*\}\}|\$\(.*\)|<[\w ./-]+>|\[[A-Za-z_ ]+\]|%\w+%|%(?:\(\w+\))?s|(?:env|op|vault):[\w/ -]+)$|\$\{\w+/;
const ADDRESS = /^(?:[a-z][a-z\d+.:-]{0,30}:\/\/|(?:localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?(?:$|[,/])|arn:)/i;
const PATH = /^(?:~|\.{1,2}|[A-Z]:)?[/\\][\w./\\ @-]*$|^[\w./-]+\.(?:pem|key|json|p12|txt)$/;
const HOST_OR_DATE = /^(?:[\w.+-]+@)?[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,}(?::\d+)?|:\d+)$|^v?\d+[.:-]\d[\w.:+ -]*$/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const TWO_INNER_NUMBERS = /\d[a-z]+\d+[a-z]|\d[A-Z]+\d+[A-Z]/;
const PLAIN_SETTING = /^(?:[A-Za-z_,-]{1,15}|\d+[a-z]{0,3})$/;
/** More than a word and a version, such as `linux/amd64`. */
const LIKE_A_PASSWORD = /[!#$%&*?^]|[A-Za-z]\d+[A-Za-z]|[A-Za-z][_-]?\d{3}|^[a-z]+(?:-[a-z]+){3,}$/;
const SHORTEST_RANDOM = 16;
const SHORTEST_UNNAMED = 10;
const LONGEST_MEAN_PIECE = 4.2;

export function isPlaceholder(value: string): boolean {
  const letters = value.toLowerCase().replace(/[-_ ]/g, '');
  if (STOCK_VALUES.has(letters) || OWN_NAME.test(letters)) return true;
  return TO_FILL_IN.test(value) || REFERENCE.test(value) || holdsMask(value);
}

/** Generated text keeps changing between digits, capitals and small letters. Words, even in camel case, do not. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_RANDOM || /\s/.test(value)) return false;
  const runs = value.match(/[A-Za-z\d]{8,}/g) ?? [];
  if (UUID.test(value) || runs.some((run) => run.length >= SHORTEST_RANDOM && TWO_INNER_NUMBERS.test(run))) return true;
  const longRuns = runs.join('');
  const pieces = longRuns.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return longRuns.length >= 12 && pieces.length >= 4 && longRuns.length / pieces.length < LONGEST_MEAN_PIECE;
}

/**
 * The name decides where it can. Under a name that says nothing, a generated value is a secret; so is one like a
 * password, in a file of `variables` such as `.env`, which is mostly there for its secrets.
 */
export function isSecret(name: string, value: string, place: 'variables' | 'settings'): boolean {
  if (value.length < SHORTEST_SECRET || isPlaceholder(value) || ADDRESS.test(value)) return false;
  if (PATH.test(value) && (value.includes('.') || !looksRandom(value))) return false;
  const meaning = meaningOf(name);
  if (meaning === 'related') return !PLAIN_SETTING.test(value);
  if (meaning !== 'unclear') return meaning === 'secret';
  if (HOST_OR_DATE.test(value) && !UUID.test(value)) return false;
  if (looksRandom(value)) return true;
  return place === 'variables' && value.length >= SHORTEST_UNNAMED && !/\s/.test(value) && LIKE_A_PASSWORD.test(value);
}
