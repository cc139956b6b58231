import { readFileSync, statSync } from 'node:fs';
import * as v from 'valibot';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  type Scalar,
  visit,
  type YAMLError,
} from 'yaml';
import { hasCode, messageOf } from '../errors.ts';
import { PastLimit, parseYaml } from './parse.ts';
import { FileProblems, type Place, type Problem } from './problems.ts';
import { describeIssue, type Schema } from './schema.ts';

const MAX_MEGABYTES = 4;

const SYNTAX_FIXES: Partial<Record<YAMLError['code'], string>> = {
  BAD_ALIAS: 'put quotes around a value that starts with *',
  TAG_RESOLVE_FAILED: 'put quotes around a value that starts with !',
  BAD_SCALAR_START: 'put quotes around the value, or remove a ``` line',
  TAB_AS_INDENT: 'indent with spaces',
  DUPLICATE_KEY: 'keep one, or start a new list entry with "- "',
  BAD_DQ_ESCAPE: 'use single quotes around text with a backslash',
  MULTIPLE_DOCS: 'remove the "---" line',
};

/** The file's text, or undefined when there is no such file. */
export function readText(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    const cause = hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA') ? 'save it as UTF-8' : messageOf(error);
    throw new FileProblems([{ file, message: `cannot be read; ${cause}` }]);
  }
}

/** A parsed YAML file that can point at its own lines. */
export class YamlFile {
  readonly file: string;
  readonly document: Document;
  readonly #text: string;
  readonly #lines = new LineCounter();

  constructor(file: string, text: string) {
    this.file = file;
    // The parser does not take a lone CR for a line end, so a first comment would swallow the file.
    this.#text = text.replace(/\r(?!\n)/g, '\n');
    this.document = parseYaml(this.#text, this.#lines);
    if (/~(?!\/)/.test(text)) visit(this.document, { Scalar: keepListedTilde });
  }

  get isEmpty(): boolean {
    const { contents, errors } = this.document;
    return errors.length === 0 && (contents === null || (isScalar(contents) && contents.value === null));
  }

  /** The node under a top-level key, in whatever letter case. */
  nodeAt(key: string): unknown {
    return pairNamed(this.document.contents, key)?.value;
  }

  replaceAt(key: string, node: unknown): void {
    const pair = pairNamed(this.document.contents, key);
    if (pair) pair.value = node;
    else this.document.set(key, node);
  }

  /** Where the nth entry of a top-level list stands in the file, given that empty entries were dropped. */
  positionIn(key: string, nth: number): number {
    const list = this.nodeAt(key);
    const positions = isSeq(list) ? list.items.flatMap((item, index) => (isScalar(item) ? [] : [index])) : [];
    return positions[nth] ?? nth;
  }

  /** The content, validated. Throws every problem at once. */
  read<Output>(schema: Schema<Output>): Output {
    const result = v.safeParse(schema, this.#plainValue());
    if (result.success) return result.output;
    const problems = result.issues.map((issue) => {
      const { message, isAboutKey } = describeIssue(issue);
      return this.problemAt(issue.path?.map(({ key }) => key) ?? [], message, isAboutKey);
    });
    throw new FileProblems(problems.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)));
  }

  /** A problem placed at the deepest node that the keys lead to. */
  problemAt(keys: readonly unknown[], message: string, atKey = false): Problem {
    let node: unknown = this.document.contents;
    let keyNode: unknown;
    for (const key of keys) {
      if (isSeq(node) && typeof key === 'number') {
        [node, keyNode] = [node.items[key], undefined];
      } else {
        const pair = pairNamed(node, String(key));
        if (pair) [node, keyNode] = [pair.value, pair.key];
      }
    }
    const isBlank = !isNode(node) || (isScalar(node) && node.source === '');
    const shown = keyNode !== undefined && (atKey || isBlank) ? keyNode : node;
    const [start = 0, end = 0] = (isNode(shown) && shown.range) || [];
    return { file: this.file, message, place: this.#place(start, end) };
  }

  #plainValue(): unknown {
    const errors = [...this.document.errors, ...this.document.warnings];
    if (errors.length > 0) throw new FileProblems(errors.map((error) => this.#syntaxProblem(error)));
    try {
      // Parsing has set a limit on aliases.
      return this.document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      const problems = this.#unquotedStars();
      throw new FileProblems(problems.length > 0 ? problems : [{ file: this.file, message: messageOf(error) }]);
    }
  }

  #unquotedStars(): Problem[] {
    const problems: Problem[] = [];
    const anchors = new Set<string>();
    visit(this.document, {
      Value: (_, { anchor }) => void anchors.add(anchor ?? ''),
      Alias: (_, { source, range }) => {
        const message = `"*${source}" is read as a YAML alias; ${SYNTAX_FIXES.BAD_ALIAS}`;
        if (range && !anchors.has(source))
          problems.push({ file: this.file, message, place: this.#place(range[0], range[1]) });
      },
    });
    return problems;
  }

  #syntaxProblem(error: YAMLError): Problem {
    const { code, message, pos } = error;
    if (error instanceof PastLimit) return { file: this.file, message, place: this.#place(...pos) };
    const fix = SYNTAX_FIXES[code] ?? 'check the indentation, quotes and brackets here and just above';
    return { file: this.file, message: `${message.replace(/;.*/s, '')}; ${fix}`, place: this.#place(pos[0], pos[1]) };
  }

  #place(start: number, end: number): Place {
    const { line, col } = this.#lines.linePos(start);
    const source = this.#text.slice(this.#lines.lineStarts[line - 1], this.#lines.lineStarts[line]).trimEnd();
    return { line, column: col, length: end - start, source };
  }
}

/** To YAML a lone `~` is nothing, and empty entries are dropped. In a list of paths it is the home folder. */
function keepListedTilde(key: unknown, node: Scalar): void {
  if (typeof key === 'number' && node.source === '~') node.value = '~';
}

function pairNamed(node: unknown, name: string): Pair | undefined {
  if (!isMap(node)) return undefined;
  const pairs = node.items.filter(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name.toLowerCase());
  // Among a program's options, `-r` and `-R` are different keys.
  return pairs.find(({ key }) => isScalar(key) && key.value === name) ?? pairs[0];
}
