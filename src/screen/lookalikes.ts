// Host names that are made to be mistaken for others. A name in one script, under a domain where it is at home, passes.
import { domainToUnicode } from 'node:url';
import unhomoglyph from 'unhomoglyph';

/** Names worth imitating whatever the policy says: where code, packages and sign-ins come from. */
const WELL_KNOWN = `github.com githubusercontent.com gitlab.com bitbucket.org npmjs.com npmjs.org pypi.org python.org
  pythonhosted.org crates.io rubygems.org docker.com huggingface.co stackoverflow.com wikipedia.org mozilla.org google.com
  googleapis.com gmail.com microsoft.com apple.com amazon.com amazonaws.com cloudflare.com paypal.com openai.com
  anthropic.com nousresearch.com openrouter.ai discord.com slack.com telegram.org`.split(/\s+/);

/** The scripts whose letters pass for Latin ones, with the country domains where whole words in them are expected. */
const SCRIPTS = [
  { letters: /\p{Script=Latin}/u, homes: [] },
  { letters: /\p{Script=Cyrillic}/u, homes: ['ru', 'su', 'ua', 'by', 'bg', 'kz', 'kg', 'mk', 'mn', 'rs', 'tj', 'uz'] },
  { letters: /\p{Script=Greek}/u, homes: ['gr', 'cy'] },
  { letters: /\p{Script=Armenian}/u, homes: ['am'] },
  { letters: /\p{Script=Georgian}/u, homes: ['ge'] },
  { letters: /\p{Script=Cherokee}/u, homes: [] },
];
const ASCII = /^[\w.-]*$/;
/** Latin letters of living alphabets that the table of confusables folds into plain ones. */
const EVERYDAY_LETTERS = /[ıæœþ]/g;
/** What would end a host or one of its labels. */
const FAKE_PUNCTUATION = /[/\\.:?#@]/;

/** The domains that no other may imitate, by their outlines. */
export type Originals = ReadonlyMap<string, readonly string[]>;

export function originalsAmong(trusted: readonly string[]): Originals {
  const originals = new Map<string, string[]>();
  for (const name of [...trusted.map(asShown), ...WELL_KNOWN]) {
    const outline = outlineOf(name);
    originals.set(outline, [...(originals.get(outline) ?? []), name]);
  }
  return originals;
}

/** Why a canonical host could mislead, as a clause. */
export function whyMisleading(host: string, originals: Originals): string | undefined {
  const shown = asShown(host);
  const alike = domainsOf(outlineOf(shown)).flatMap((outline) => originals.get(outline) ?? []);
  const imitated = domainsOf(shown).some((domain) => alike.includes(domain)) ? undefined : alike[0];
  const labels = shown.split('.');
  const why = imitated
    ? `looks like ${imitated}`
    : labels.map((label) => whyOdd(label, labels.at(-1) ?? '')).find(Boolean);
  if (why === undefined) return undefined;
  return shown === host
    ? `the host ${why}, but is spelt ${host}`
    : `the host ${shown} ${why}; its real spelling is ${host} (${oddLetters(shown)})`;
}

function asShown(host: string): string {
  return host.includes('xn--') ? domainToUnicode(host) || host : host;
}

/** The name, and each domain that it is under. */
function domainsOf(name: string): string[] {
  const labels = name.split('.');
  return labels.map((_, index) => labels.slice(index).join('.'));
}

/** What is left of a name at a glance: no accents, and one form for letters that look alike. */
function outlineOf(name: string): string {
  const plain = ASCII.test(name) ? name : withoutMarks(unhomoglyph(withoutMarks(name))).toLowerCase();
  return plain.replaceAll('rn', 'm').replaceAll('vv', 'w').replace(/[1i]/g, 'l').replaceAll('0', 'o');
}

function withoutMarks(text: string): string {
  return text.normalize('NFD').replace(/[\p{M}\p{Cf}]/gu, '');
}

function whyOdd(label: string, topLevel: string): string | undefined {
  if (ASCII.test(label)) return undefined;
  const usedIn = (text: string): typeof SCRIPTS => SCRIPTS.filter(({ letters }) => letters.test(text));
  // `it-школа` joins two honest words.
  if (label.split('-').some((word) => usedIn(word).length > 1)) return 'mixes alphabets that look alike';
  const unusual = label.replace(EVERYDAY_LETTERS, '');
  const seen = unhomoglyph(unusual);
  if (ASCII.test(unusual) || !/^[ -~]*$/.test(seen)) return undefined;
  if (FAKE_PUNCTUATION.test(seen)) return 'has a character that passes for punctuation';
  const isAtHome = !ASCII.test(topLevel) || usedIn(label).some(({ homes }) => homes.some((home) => home === topLevel));
  return isAtHome ? undefined : 'passes for plain Latin letters';
}

function oddLetters(name: string): string {
  const odd = [...new Set(name)].filter((letter) => !ASCII.test(letter)).slice(0, 5);
  const code = (letter: string): string => (letter.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return odd.map((letter) => `${letter} is U+${code(letter)}`).join(', ');
}
