// `jq` and `yq`, whose expressions can name files of their own.
import { type Arg, guessOf, known, leadOf, unknown } from '../../../arg.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';
import { editInPlace } from './script-effects.ts';

const JQ_IMPORT = /(?<![.\w$"])(?:import|include)\s*(?:"|#)|\bmodulemeta\b/;
const YQ_LOAD = /(?<![.\w$])(?:(?:str_?|xml_?)?load\w*|eval|system)\s*\((?:\s*"([^"\\]*)"\s*\))?/g;

function expressionIn(run: Invocation, file: Arg): Arg {
  use(run, 'read', file);
  const text = textOf(run, file);
  return text === undefined ? unknown(file.text) : known(text);
}

export function jq(run: Invocation): void {
  const [first] = run.operands;
  if (first === undefined) return;
  const filter = run.has('--from-file') ? expressionIn(run, first) : first;
  // Imports stand only at the start, so what is unknown further on cannot add one.
  const mayImport = !filter.known && filter.shape === 'any' && /^\s*(?:$|[#im])/.test(leadOf(filter));
  if (mayImport || JQ_IMPORT.test(guessOf(filter)))
    run.unknownTarget('read', filter.text, 'its filter may import files that cannot be known beforehand');

  const firstValue = run.parsed.options.find(({ name }) => name === '--args' || name === '--jsonargs')?.position;
  for (const file of run.operands.slice(1, firstValue)) use(run, 'read', file);
}

export function yq(run: Invocation): void {
  const files = run.operands.slice(/^(?:e|eval|ea|eval-all)$/.test(run.operands[0]?.text ?? '') ? 1 : 0);
  const expressions = [
    ...run.values('--expression'),
    ...run.values('--from-file').map((file) => expressionIn(run, file)),
  ];
  // The expression may be left out: a first word that names a file is one.
  const [first] = files;
  if (first && expressions.length === 0) {
    expressions.push(first);
    if (run.locate(first)?.type !== 'file') files.shift();
  }
  for (const expression of expressions) judgeYqExpression(run, expression);
  for (const file of files) {
    if (run.has('--inplace')) editInPlace(run, file);
    else use(run, 'read', file);
  }
}

function judgeYqExpression(run: Invocation, expression: Arg): void {
  const text = guessOf(expression);
  let isOpen = (!expression.known && expression.shape === 'any') || JQ_IMPORT.test(text);
  for (const [call, file] of text.matchAll(YQ_LOAD)) {
    if (file !== undefined && call.includes('load')) run.file('read', known(file));
    else isOpen = true;
  }
  if (isOpen)
    run.unknownTarget('read', expression.text, 'its expression may load files that cannot be known beforehand');
}
