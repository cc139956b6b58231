// Adds and removes one member of a JSON text. The library's own edits reformat the lines around them; these touch no
// other byte, and removing what was added gives the text back.
import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';
import { splice } from '../../../core/text.ts';

const endOf = ({ offset, length }: Node): number => offset + length;

/** Appends to the list at `path`, or with `key` to the object there. */
export function addMember(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = nodeAt(text, path);
  const last = parent.children?.at(-1);
  const outer = lineStart(text, parent.offset);
  const isInline = last !== undefined && !text.slice(parent.offset, last.offset).includes('\n');
  const inner = last ? lineStart(text, last.offset) : outer + indentOf(text);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const member = isInline ? ` ${label}${JSON.stringify(value)}` : inner + label + laidOut(text, value, inner);
  if (last) return splice(text, endOf(last), endOf(last), `,${member}`);
  return splice(text, parent.offset + 1, parent.offset + 1, member + outer);
}

export function replaceMember(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  return splice(text, node.offset, endOf(node), laidOut(text, value, lineStart(text, node.offset)));
}

export function removeMember(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const before = text.slice(0, member.offset);
  // The line break after a comment is what ends it.
  const start = /\/\/.*\s*$/.test(before.slice(previous ? endOf(previous) : member.parent?.offset))
    ? member.offset
    : before.trimEnd().length;
  const comma = commaAfter(text, previous ?? member);
  const without = (from: string): string => splice(from, start, endOf(member), '');
  if (previous && comma !== undefined) return splice(without(text), comma, comma + 1, '');
  const edited = without(comma === undefined ? text : splice(text, comma, comma + 1, ''));
  const closing = lineStart(text, member.parent?.offset ?? 0);
  const closesUp = siblings.length === 1 && edited.startsWith(closing, start);
  return closesUp ? splice(edited, start, start + closing.length, '') : edited;
}

function nodeAt(text: string, path: JSONPath): Node {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path);
  if (node === undefined) throw new Error(`it has nothing at ${path.join('.')}`);
  return node;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** A line break, and the indent of the line that holds the offset. */
function lineStart(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return (text.includes('\r\n') ? '\r\n' : '\n') + (/^[ \t]*/.exec(line)?.[0] ?? '');
}

function indentOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function laidOut(text: string, value: unknown, lineStart: string): string {
  return JSON.stringify(value, null, indentOf(text)).replaceAll('\n', lineStart);
}
