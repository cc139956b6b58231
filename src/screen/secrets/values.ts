// The secret values in a .env or credentials file.
import { basename } from 'node:path';
import { decodePercents } from '../../core/text.ts';
import { type Entry, entriesIn, jsonEntries } from './entries.ts';
import { type KnownValue, SHORTEST_SECRET } from './known-values.ts';
import { meaningOf } from './names.ts';
import { isPlaceholder, isSecret, looksRandom } from './ordinary.ts';
import { PRIVATE_KEY, privateKeyLines } from './private-keys.ts';
import { findShapes, URL_PASSWORD } from './shapes.ts';

export type { KnownValue };

const PUBLIC_FILE = /\.pub$|^(?:known_hosts|authorized_keys)/;
const VARIABLES_FILE = /(?:^|\.)env(?:rc)?(?:$|[._-])|\.vars$|secret/i;
const PARAMETER = /[?&;]\s?([\w.-]{1,40})=([^&;\s]+)/g;
/** People paste passwords into their own URLs with any characters unescaped. */
const PASTED_PASSWORD = /^[\w+:]+:\/\/[^\s/:]*:(?!\d+\/)(\S+)@[^@]+$/g;
const WEBHOOK = /hook/i;
/** Anything longer is data, and too slow to spell in every way. */
const LONGEST_SECRET = 16_384;
const LONGEST_NAME = 200;
const SHORTEST_KEY_LINE = 16;

/** `fileName` tells the format, and becomes each value's `source`. */
export function valuesIn(fileName: string, content: string): KnownValue[] {
  const baseName = basename(fileName);
  if (PUBLIC_FILE.test(baseName)) return [];
  const text = content.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const entries = entriesIn(baseName, text)
    .flatMap((entry) => jsonEntries(entry[1]) ?? [entry])
    .filter(([name, value]) => name.length <= LONGEST_NAME && value.length <= LONGEST_SECRET);
  const place = VARIABLES_FILE.test(baseName) ? 'variables' : 'settings';
  // A password that is also the user's name or the database's shows wherever they do.
  const settings = new Set(entries.filter(([name]) => meaningOf(name) === 'setting').map(([, value]) => value));
  const secrets = [
    ...entries.filter(([name, value]) => isSecret(name, value, place) && !value.includes('-----BEGIN ')),
    ...entries.flatMap(partsOf),
    ...urlPasswords('password', text),
    ...findShapes(text).flatMap(({ name, start, end }): Entry[] =>
      name === PRIVATE_KEY || name === 'url-password' ? [] : [[name, text.slice(start, end)]],
    ),
  ].filter(([, value]) => value.length >= SHORTEST_SECRET && !(isWord(value) && settings.has(value)));

  const found = new Map<string, KnownValue>();
  for (const [name, value] of secrets)
    if (!found.has(value))
      found.set(value, { name: safeName(name), value, source: fileName, wholeWord: isWord(value) });
  return [...found.values(), ...keyLines(fileName, text)];
}

/** The secrets inside a value: in a URL, a connection string, a list, or a header. */
function partsOf([name, value]: Entry): Entry[] {
  const parameters = [...value.matchAll(PARAMETER)].flatMap(([, key = '', part = '']) =>
    meaningOf(key) !== 'setting' && isSecret(key, part, 'settings') ? [part, decodePercents(part)] : [],
  );
  const parts = [...parameters, ...piecesOf(name, value).filter(looksRandom), ...basicPassword(name, value)];
  return [...urlPasswords(name, value), ...parts.map((part): Entry => [name, part])];
}

/** Where a token may stand without a name: as a URL's user, at the end of a webhook, or among other words. */
function piecesOf(name: string, value: string): string[] {
  if (value.includes('://')) {
    const [, user = ''] = /:\/\/([^\s/:@]+)(?::[^\s/@]*)?@/.exec(value) ?? [];
    const path = WEBHOOK.test(`${name} ${value}`) ? value.replace(/[?#].*/, '') : '';
    return [user, path.split('/').findLast(Boolean) ?? ''];
  }
  const words = value.split(/[\s,:]+/);
  return words.length === 1 || meaningOf(name) === 'setting' || value.includes('-----BEGIN ') ? [] : words;
}

function urlPasswords(name: string, text: string): Entry[] {
  return [...text.matchAll(URL_PASSWORD), ...text.matchAll(PASTED_PASSWORD)]
    .filter(([start, password = '']) => !isPlaceholder(password) && !start.includes(`://${password}:`))
    .flatMap(([, password = '']) => [password, decodePercents(password)].map((value): Entry => [name, value]));
}

/** Docker and npm keep `user:password` in base64. */
function basicPassword(name: string, value: string): string[] {
  if (!/^_?auth$/.test(name)) return [];
  return /^[!-9;-~]+:([ -~]+)$/.exec(Buffer.from(value, 'base64').toString())?.slice(1) ?? [];
}

/** Whole lines only: a private key also holds the public one, which may stand anywhere. */
function keyLines(source: string, text: string): KnownValue[] {
  return privateKeyLines(text)
    .filter(({ start, end }) => end - start >= SHORTEST_KEY_LINE && end - start <= LONGEST_SECRET)
    .map(({ start, end }) => ({ name: PRIVATE_KEY, value: text.slice(start, end), source, wholeWord: true }));
}

function isWord(value: string): boolean {
  return /^(?:[a-z_-]{1,15}|\d{1,11})$/i.test(value);
}

/** Names are shown and logged, and some files use a token as a key. */
function safeName(name: string): string {
  return name === '' || looksRandom(name) ? 'secret' : name;
}
