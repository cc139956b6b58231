// Edits to YAML source that touch only the bytes they must. Printing a parsed document would reflow the whole file.
import { isMap, type ParsedNode, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { splice } from '../text.ts';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** Adds `added`, a one-item list or one-key map, at the end of a collection of the same sort. */
export function append(text: string, collection: Collection, added: object): string {
  if (!collection.flow) return insertLines(text, collection.range[1], block(added, indentOf(text, collection)));
  const entry = flow(added).slice(1, -1);
  const last = collection.items.at(-1);
  const lastNode = last && 'key' in last ? (last.value ?? last.key) : last;
  const at = lastNode ? lastNode.range[1] : collection.range[0] + 1;
  return splice(text, at, at, lastNode ? `, ${entry}` : entry);
}

/** Adds a key above the first one of a block map. */
export function prepend(text: string, map: YAMLMap.Parsed, added: object): string {
  return insertLines(text, lineStart(text, map.range[0]), block(added, indentOf(text, map)));
}

/** Gives content to a file that holds none, or only comments. */
export function fill(text: string, content: object): string {
  return insertLines(text, text.length, block(content, ''));
}

/** Writes `value` on one line in place of a scalar, an alias or an empty value. */
export function replace(text: string, node: ParsedNode, value: object): string {
  const [start, end] = node.range;
  const before = text[start - 1] === ':' ? ' ' : '';
  const after = text[end] === '#' ? ' ' : '';
  return splice(text, start, end, before + flow(value) + after);
}

/** Takes an item out of a list, with its line or its comma. */
export function remove(text: string, list: YAMLSeq.Parsed, item: ParsedNode): string {
  const [start, end] = item.range;
  if (!list.flow) return splice(text, lineStart(text, start), lineEnd(text, end), '');
  const commaAfter = /^\s*, */.exec(text.slice(end))?.[0];
  if (commaAfter) return splice(text, start, end + commaAfter.length, '');
  const commaBefore = /, *$/.exec(text.slice(list.range[0], start))?.[0] ?? '';
  return splice(text, start - commaBefore.length, end, '');
}

function flow(value: object): string {
  return stringify(value, {
    version: '1.1',
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
  }).trim();
}

function block(value: object, indent: string): string[] {
  const lines = stringify(value, { version: '1.1' }).trimEnd().split('\n');
  return lines.map((line) => indent + line);
}

function indentOf(text: string, collection: Collection): string {
  const first = isMap(collection) ? (collection.items[0]?.key ?? collection) : collection;
  return /^ */.exec(text.slice(lineStart(text, first.range[0])))?.[0] ?? '';
}

/** Inserts at `offset` if a line starts there, and otherwise below that line. */
function insertLines(text: string, offset: number, lines: string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const at = offset === lineStart(text, offset) ? offset : lineEnd(text, offset);
  const body = lines.join(newline);
  return splice(text, at, at, at === lineStart(text, at) ? body + newline : newline + body);
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}
