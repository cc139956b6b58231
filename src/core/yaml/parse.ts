// Parses YAML within limits. Past them, the library's time and memory grow much faster than the text.
import {
  Composer,
  type CST,
  Document,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  Lexer,
  type LineCounter,
  Parser,
  YAMLParseError,
} from 'yaml';

const MAX_DEPTH = 64;
const MAX_KEYS = 5000;
const MAX_ALIASES = 5000;

// Every scalar stays text, so that sender ids such as +15551234 or 18-digit ones keep their spelling.
const OPTIONS = { schema: 'failsafe', customTags: ['null' as const], merge: true, logLevel: 'error' as const };

/** Its message ends with the fix. */
export class PastLimit extends YAMLParseError {
  constructor(offset: number, message: string) {
    super([offset, offset + 1], 'RESOURCE_EXHAUSTION', message);
  }
}

/** Past a limit, the document is empty and has that one error. */
export function parseYaml(text: string, lines: LineCounter): Document {
  try {
    const [document = new Document(), second] = new Composer(OPTIONS).compose(tokensOf(text, lines), true, text.length);
    const [start = 0, end = 0] = second?.range ?? [];
    if (second)
      document.errors.push(new YAMLParseError([start, end], 'MULTIPLE_DOCS', 'a second document starts here'));
    if (text.includes('&')) checkAliases(document);
    return document;
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    return Object.assign(new Document(null), { errors: [error] });
  }
}

function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const open = parser.stack.at(-1);
    const isMapping = open?.type === 'block-map' || (open?.type === 'flow-collection' && open.start.source === '{');
    if (isMapping && open.items.length > MAX_KEYS)
      throw new PastLimit(open.offset, `this mapping has more than ${MAX_KEYS} keys; shorten it`);
    if (open && parser.stack.length > MAX_DEPTH)
      throw new PastLimit(
        open.offset,
        `this is nested more than ${MAX_DEPTH} deep; check the brackets and indentation`,
      );
  }
  yield* parser.end();
}

/** A few lines of aliases can stand for gigabytes, or for themselves. */
function checkAliases(document: Document): void {
  const anchored = new Map<string, number>();
  let [aliases, added] = [0, 0];

  const sizeOf = (node: unknown): number => {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) return sizeOfAlias(node.source, node.range?.[0] ?? 0);
    if (!isScalar(node) && !isCollection(node)) return 0;
    if (node.anchor) anchored.set(node.anchor, Infinity);
    let size = isScalar(node) ? String(node.value).length + 2 : 2;
    for (const item of isCollection(node) ? node.items : []) size += sizeOf(item);
    if (node.anchor) anchored.set(node.anchor, size);
    return size;
  };
  const sizeOfAlias = (name: string, offset: number): number => {
    const size = anchored.get(name) ?? 0;
    if (size === Infinity) throw new PastLimit(offset, 'this alias is inside what it stands for; remove it');
    added += size;
    if (++aliases > MAX_ALIASES || added > 2 ** 20)
      throw new PastLimit(offset, `there are more than ${MAX_ALIASES} aliases, or they stand for over 1 MB; use fewer`);
    return size;
  };
  sizeOf(document.contents);
}
