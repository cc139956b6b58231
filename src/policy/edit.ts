// Changes to the lists in a policy's text. Its comments, layout and line ends stay as they are.
import { readFileSync } from 'node:fs';
import { isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument, type YAMLMap } from 'yaml';
import { GuardError } from '../core/errors.ts';
import { replaceFile } from '../core/replace-file.ts';
import { printable, printableJson, splice } from '../core/text.ts';
import { remove } from '../core/yaml/yaml-text.ts';

interface Located {
  /** The text with the line ends that the parser needs. Offsets are the same. */
  readonly source: string;
  readonly top: YAMLMap.Parsed;
  readonly pair: Pair<ParsedNode, ParsedNode | null> | undefined;
}

const PLAIN = /^(?!null$)[a-z][\w.-]*$/i;

/** An entry as lines of a YAML list. Anything but a plain word is quoted, with invisible characters escaped. */
export function entryLines(entry: object): string[] {
  return fieldsOf(entry).map((field, index) => (index === 0 ? '- ' : '  ') + field);
}

function fieldsOf(entry: object): string[] {
  return Object.entries(entry)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${written(value)}`);
}

function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(', ')}]`;
  return PLAIN.test(String(value)) ? String(value) : printableJson(value);
}

function locate(text: string, key: string): Located {
  const source = text.replace(/\r(?!\n)/g, '\n');
  const top = parseDocument(source, { schema: 'failsafe', customTags: ['null'] }).contents;
  if (!isMap<ParsedNode, ParsedNode | null>(top)) throw new GuardError('the policy is not a mapping');
  const pair = top.items.find((each) => isScalar(each.key) && String(each.key.value).toLowerCase() === key);
  return { source, top, pair };
}

/** The policy with the entries added to its list under `key`. */
export function withEntries(text: string, key: string, entries: readonly object[]): string {
  const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const { source, top, pair } = locate(text, key);
  const list = pair?.value;

  const indentAt = (offset: number): string =>
    /^ */.exec(source.slice(source.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  const block = (indent: string): string[] => entries.flatMap(entryLines).map((line) => indent + line);
  const below = (offset: number, lines: string[]): string => {
    const at = source.indexOf('\n', offset - 1) + 1;
    return at > 0 ? splice(text, at, at, lines.join(newline) + newline) : [text, ...lines].join(newline);
  };
  const flow = entries.map((entry) => `{ ${fieldsOf(entry).join(', ')} }`).join(', ');
  const after = (at: number, added: string): string => splice(text, at, at, added);

  if (isSeq<ParsedNode>(list) && list.flow) {
    const last = list.items.at(-1);
    return last ? after(last.range[1], `, ${flow}`) : after(list.range[0] + 1, flow);
  }
  if (isSeq(list)) return below(list.range[1], block(indentAt(list.range[0])));
  const indent = indentAt(top.range[0]);
  if (!pair && top.flow) return after(top.range[0] + 1, `${key}: [${flow}]${top.items.length > 0 ? ', ' : ''}`);
  if (!pair) return below(top.range[1], [`${indent}${key}:`, ...block(`${indent}  `)]);
  if (!top.flow && isScalar(list) && list.source === '') return below(pair.key.range[1], block(`${indent}  `));
  if (!isScalar(list) && !isMap(list)) throw notAList(key);
  // One value stands for a list of one.
  const only = isScalar(list) && list.value === null ? '' : `${printableJson(list.toJSON())}, `;
  return replacing(text, list, `[${only}${flow}]`);
}

/** The policy without the nth entry under `key`. Empty entries do not count. */
export function withoutEntry(text: string, key: string, nth: number): string {
  const { source, pair } = locate(text, key);
  const list = pair?.value;
  if (isScalar(list) || isMap(list)) return replacing(text, list, '[]');
  if (!isSeq<ParsedNode>(list)) throw notAList(key);
  const item = list.items.filter((each) => !isScalar(each) || (each.value ?? '') !== '')[nth];
  if (item === undefined) throw notAList(key);
  if (list.flow) return remove(text, list, item);
  // An entry may start on the line below its dash.
  const dash = [...source.slice(0, item.range[0]).matchAll(/^ *-(?=\s|$)/gm)].at(-1)?.index ?? item.range[0];
  return splice(text, dash, source.indexOf('\n', endOf(item) - 1) + 1 || text.length, '');
}

/** Where the last value ends. A block's own range takes in the comments below it. */
function endOf(node: ParsedNode): number {
  const last = isMap(node) && !node.flow ? node.items.at(-1)?.value : isSeq(node) && !node.flow && node.items.at(-1);
  return last ? endOf(last) : node.range[1];
}

function replacing(text: string, node: ParsedNode, value: string): string {
  const [start] = node.range;
  return splice(text, start, start + text.slice(start, endOf(node)).trimEnd().length, value);
}

function notAList(key: string): GuardError {
  return new GuardError(`"${key}" in the policy is not written as a list; start each entry with "- "`);
}

/** The file keeps its mode and owner, and a link stays a link. */
export function savePolicy(file: string, was: string, now: string): void {
  if (readFileSync(file, 'utf8') !== was) throw new GuardError(`${printable(file)} has just changed; run this again`);
  replaceFile(file, now);
}
