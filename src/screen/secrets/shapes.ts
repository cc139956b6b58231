// Credentials that can be told by their look.
import { startsWord } from './boundaries.ts';
import type { Span } from './masks.ts';
import { matchesOf } from './matches.ts';
import { isPlaceholder, looksRandom } from './ordinary.ts';
import { privateKeyLines } from './private-keys.ts';
import { findByRuleSet } from './rule-set.ts';

interface Shape {
  readonly name: string;
  /** The secret is the group at the end of the match, or else all of it. */
  readonly pattern: RegExp;
  readonly accepts: (secret: string) => boolean;
}

/** The password runs to the last `@` before the path, as URL parsers have it. */
export const URL_PASSWORD = /:\/\/[^\s/:"'`<>\\[]{0,256}:([^\s/"`<>\\]{1,256})(?=@[\w[$-])/g;

/** What the rule set lacks, above all for the model providers and chats that Hermes works with. */
const OTHER_SHAPES: readonly Shape[] = [
  { name: 'api-key', pattern: /(?:sk-|xai-|[sr]k_(?:live|test)_|whsec_)[\w-]{20,}/g, accepts: looksRandom },
  { name: 'google', pattern: /AIza[\w-]{35,}/g, accepts: looksRandom },
  { name: 'telegram', pattern: /:(AA[\w-]{32,34})(?![\w-])/g, accepts: looksRandom },
  { name: 'jwt', pattern: /eyJ[\w-]+(?:\.[\w-]+){0,2}/g, accepts: (token) => /\.eyJ[\w-]+\.[\w-]{16}/.test(token) },
  { name: 'authorization', pattern: /(?:[Bb]earer|Basic) ([\w+/=.~-]{16,})/g, accepts: looksRandom },
  {
    name: 'url-password',
    pattern: URL_PASSWORD,
    accepts: (password) => password.length > 3 && !isPlaceholder(password),
  },
  {
    name: 'assigned-secret',
    pattern: /(?:PASSWORD|SECRET|TOKEN|(?:API|SECRET)_KEY)=\\*["']?([\w+/=.~!@#%^*-]{16,})/g,
    accepts: looksRandom,
  },
];

/** Of two spans in one place, the first is the better named. */
export function findShapes(text: string): Span[] {
  return findByRuleSet(text).concat(privateKeyLines(text), ...OTHER_SHAPES.map((shape) => findShape(text, shape)));
}

function findShape(text: string, { name, pattern, accepts }: Shape): Span[] {
  const spans: Span[] = [];
  for (const match of matchesOf(pattern, text)) {
    const secret = match[1] ?? match[0];
    const end = match.index + match[0].length;
    const start = end - secret.length;
    if (startsWord(text, start) && accepts(secret)) spans.push({ kind: 'shape', name, start, end });
  }
  return spans;
}
