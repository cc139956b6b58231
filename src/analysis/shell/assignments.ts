import type { Assignment } from 'unbash';
import { type Arg, concat, known, unknown } from '../arg.ts';
import { judgeOperand } from './arithmetic.ts';
import type { Expander } from './expander.ts';
import { mayAbort } from './frame.ts';
import { needsBash, unknowable } from './own-accesses.ts';
import { withVariable } from './state.ts';
import { hasPositions, valuesOf } from './variables.ts';

/** The elements that an assignment leaves in its variable, or undefined when they cannot be known. */
export function assignedValues(
  { name, value, append, index, text }: Assignment,
  expander: Expander,
): Arg[] | undefined {
  const before = valuesOf(name, expander.state);
  const isArray = index !== undefined || value.type === 'ArrayValue' || expander.state.variables.get(name)?.isArray;
  if (isArray) expander.state = withVariable(expander.state, name, { isArray });
  if (append) needsBash(expander.frame, expander.state, text);
  if (index) {
    judgeOperand(expander.text(index), text, expander);
    mayAbort(expander.frame, expander.state);
  }
  if (value.type === 'ArrayValue') {
    if (value.elements.some((element) => element.text.startsWith('['))) {
      unknowable(expander.frame, expander.state, [text], 'its subscripts can run commands');
    }
    const elements = value.elements.flatMap((element) => expander.fields(element));
    return append ? before && [...before, ...elements] : elements;
  }
  if (value.text.startsWith('(')) unknowable(expander.frame, expander.state, [text], 'text follows its list');
  const scalar = expander.text(value, true);
  if (index || (isArray && !hasPositions(before))) return undefined;
  const start = before ? (before[0] ?? known('')) : unknown(`$${name}`);
  return [append ? concat([start, scalar]) : scalar, ...(before?.slice(1) ?? [])];
}
