// The names and values in a file of settings, whatever its format. Reading too much does no harm; missing one does.
import { isScalar, parseAllDocuments, visit } from 'yaml';

export type Entry = readonly [name: string, value: string];

/** dotenv, INI, TOML, npmrc and properties. A line that is commented out often holds a key that still works. */
const ASSIGNMENT =
  /^[ \t]*(?:([#;])[ \t]*)?(?:(?:export|set|declare -x)[ \t]+)?["']?([\w./@-]+(?::[\w./@-]+)*)["']?[ \t]*(?:=|:(?=[ \t]))[ \t]*(?=("(?:\\[\s\S]|[^"\\])*"|'[^']*'|`[^`]*`)?)(.*)/gm;
const NETRC_PASSWORD = /(?:^|\s)(?:password|account)\s+(?:"((?:\\.|[^"\\])*)"|(\S+))/g;
const PGPASS_PASSWORD = /^(?!#)(?:(?:\\.|[^:\\\n])*:){4}(.+)/gm;
const LONE_WORD = /^(?![#;[{"'])[^\s=]+={0,2}$/;
const EMPTY_VARIABLE = /^[A-Z\d]*_\w*=$|:$/;
const PROSE = /\s|^[A-Za-z]*$/;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

export function entriesIn(baseName: string, text: string): Entry[] {
  if (/netrc$|^\.authinfo$/i.test(baseName)) return passwords(text, NETRC_PASSWORD);
  if (/pgpass/i.test(baseName)) return passwords(text, PGPASS_PASSWORD);
  const inYaml = /\.ya?ml$/i.test(baseName) ? yamlEntries(text) : [];
  return jsonEntries(text) ?? [...inYaml, ...assignments(text), ...loneWords(baseName, text)];
}

/** Nothing if the text is not JSON. A list's items go by the name of the list. */
export function jsonEntries(text: string): Entry[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const pending: [string, unknown][] = [];
  try {
    pending.push(['', JSON.parse(text)]);
  } catch {
    return undefined;
  }
  const entries: Entry[] = [];
  for (const [name, value] of pending) {
    if (typeof value !== 'object') entries.push([name, String(value)]);
    else for (const [key, item] of Object.entries(value ?? {})) pending.push([Array.isArray(value) ? name : key, item]);
  }
  return entries;
}

function yamlEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  try {
    for (const document of parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })) {
      visit(document, {
        Scalar(role, { value }, ancestors) {
          const pair = ancestors.findLast((ancestor) => 'key' in ancestor);
          if (role !== 'key' && isScalar(pair?.key)) entries.push([String(pair.key.value), String(value).trim()]);
        },
      });
    }
  } catch {
    // Nested too deeply. Its lines are still read one by one.
  }
  return entries;
}

function assignments(text: string): Entry[] {
  return [...text.matchAll(ASSIGNMENT)].flatMap(([, comment, name = '', quoted, rest = '']) => {
    const values = readingsOf(quoted, rest.trim()).filter((value) => !comment || !PROSE.test(value));
    return values.map((value): Entry => [name.slice(name.lastIndexOf(':') + 1), value]);
  });
}

/** Loaders disagree about escapes, and about a `#` with no space before it. */
function readingsOf(quoted: string | undefined, bare: string): string[] {
  if (quoted === undefined) return [bare.replace(/\s[#;].*/, '').trim(), bare.replace(/#.*|\s;.*/, '').trim()];
  const inner = quoted.slice(1, -1);
  return [inner, inner.replace(/\\([nrt"\\$])/g, (_, mark: string) => ESCAPED[mark] ?? mark)];
}

/** Tokens on lines of their own. One that is all of its file may also go by the file's name. */
function loneWords(baseName: string, text: string): Entry[] {
  const lines = text.includes('-----BEGIN ') ? [] : text.trim().split('\n');
  const words = lines.map((line) => line.trim()).filter((line) => LONE_WORD.test(line) && !EMPTY_VARIABLE.test(line));
  const names = lines.length === 1 ? [baseName.replace(/\.txt$/, ''), ''] : [''];
  return names.flatMap((name) => words.map((word): Entry => [name, word]));
}

function passwords(text: string, pattern: RegExp): Entry[] {
  return [...text.matchAll(pattern)].map(([, escaped, bare = '']) => [
    'password',
    escaped?.replace(/\\(.)/g, '$1') ?? bare,
  ]);
}
