import { readFileSync, realpathSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import { GuardError } from '../../core/errors.ts';
import { printable, printableJson } from '../../core/text.ts';
import { splice } from '../../core/yaml/yaml-text.ts';
import type { Allowance } from './needs.ts';

export interface SuggestedRule extends Allowance {
  readonly id: string;
  readonly effect: 'allow';
}

const PLAIN = /^(?!null$)[a-z][\w.-]*$/i;

/** A rule as lines of a YAML list. Whatever an agent chose is quoted, with invisible characters escaped. */
export function ruleLines(rule: SuggestedRule): string[] {
  return entriesOf(rule).map((entry, index) => (index === 0 ? '- ' : '  ') + entry);
}

function entriesOf(rule: SuggestedRule): string[] {
  return Object.entries(rule)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${PLAIN.test(value) ? value : printableJson(value)}`);
}

/** The policy with the rules added to its list. Every byte that was there stays. */
export function withRules(text: string, rules: readonly SuggestedRule[]): string {
  const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  // Offsets stay the same, and the parser needs LF.
  const source = text.replace(/\r(?!\n)/g, '\n');
  const top = parseDocument(source).contents;
  if (!isMap<ParsedNode, ParsedNode | null>(top)) throw new GuardError('the policy is not a mapping');
  const pair = top.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === 'rules');
  const list = pair?.value;

  const indentAt = (offset: number): string =>
    /^ */.exec(source.slice(source.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  const block = (indent: string): string[] => rules.flatMap(ruleLines).map((line) => indent + line);
  const below = (offset: number, lines: string[]): string => {
    const at = source.indexOf('\n', offset - 1) + 1;
    return at > 0 ? splice(text, at, at, lines.join(newline) + newline) : [text, ...lines].join(newline);
  };
  const flow = rules.map((rule) => `{ ${entriesOf(rule).join(', ')} }`).join(', ');
  const afterBracket = ({ range: [start] }: ParsedNode, added: string, isEmpty: boolean): string =>
    splice(text, start + 1, start + 1, isEmpty ? added : `${added}, `);

  if (isSeq(list) && list.flow) return afterBracket(list, flow, list.items.length === 0);
  if (isSeq(list)) return below(list.range[1], block(indentAt(list.range[0])));
  const indent = indentAt(top.range[0]);
  if (pair === undefined && top.flow) return afterBracket(top, `rules: [${flow}]`, top.items.length === 0);
  if (pair === undefined) return below(top.range[1], [`${indent}rules:`, ...block(`${indent}  `)]);
  if (!top.flow && isScalar(list) && list.source === '') return below(pair.key.range[1], block(`${indent}  `));
  throw new GuardError('"rules" in the policy is not written as a list; start each rule with "- "');
}

/** The file keeps its mode and owner, and a link stays a link. */
export function savePolicy(file: string, was: string, now: string): void {
  if (readFileSync(file, 'utf8') !== was) throw new GuardError(`${printable(file)} has just changed; run this again`);
  writeFileAtomic.sync(realpathSync(file), now);
}
