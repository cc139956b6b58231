// Bash evaluates a variable's text inside arithmetic, and `a[$(command)]` in that text runs the command.
import type { ArithmeticExpression } from 'unbash';
import { type Arg, guessOf, isNumber, unknown } from '../arg.ts';
import { assign, isName } from './environment.ts';
import { mayAbort } from './frame.ts';
import { unknowable } from './own-accesses.ts';
import { valuesOf, type WordReader } from './variables.ts';

const ASSIGNS = /^(?:[-+*/%&|^]|<<|>>)?=$|^\+\+$|^--$/;
const DECIMAL = /^-?(?:0|[1-9]\d*)$/;
const WHY = 'arithmetic on text that is not known to be a number can run commands';

export function judgeArithmetic(
  expression: ArithmeticExpression | undefined,
  source: string,
  reader: WordReader,
): void {
  const visit = (node: ArithmeticExpression): void => {
    switch (node.type) {
      case 'ArithmeticBinary':
      case 'ArithmeticUnary': {
        const target = node.type === 'ArithmeticBinary' ? node.left : node.operand;
        if (node.type === 'ArithmeticBinary') visit(node.right);
        const isNamed = target.type === 'ArithmeticWord' && isName(target.value);
        if (node.operator !== '=' || !isNamed) visit(target);
        if (!ASSIGNS.test(node.operator)) return;
        if (isNamed)
          reader.state = assign(reader.frame, reader.state, target.value, [unknown(`$${target.value}`, 'number')]);
        else unknowable(reader.frame, reader.state, [source], 'it assigns to a computed name');
        return;
      }
      case 'ArithmeticTernary':
        for (const branch of [node.test, node.consequent, node.alternate]) visit(branch);
        return;
      case 'ArithmeticGroup':
        visit(node.expression);
        return;
      case 'ArithmeticCommandExpansion':
        judgeOperand(
          reader.quotedText([
            { type: 'CommandExpansion', pos: node.pos, end: node.end, text: node.text, script: node.script },
          ]),
          source,
          reader,
        );
        return;
      case 'ArithmeticWord':
        judgeOperand(node.parts ? reader.quotedText(node.parts) : { known: true, text: node.value }, source, reader);
    }
  };
  if (expression === undefined) return;
  if (cannotFail(expression, reader)) visit(expression);
  else {
    mayAbort(reader.frame, reader.state);
    reader.perhaps(() => visit(expression));
  }
}

/** Whether all of it is certain to be evaluated: no `1/0`, no `08`, and no branch that is skipped. */
function cannotFail(node: ArithmeticExpression, reader: WordReader): boolean {
  switch (node.type) {
    case 'ArithmeticBinary': {
      const { operator, left, right } = node;
      if (/^[/%]$/.test(operator))
        return cannotFail(left, reader) && right.type === 'ArithmeticWord' && /^[1-9]\d*$/.test(right.value);
      if (/&&|\|\||\*\*/.test(operator)) return false;
      return !/[/%]/.test(operator) && (operator === '=' || cannotFail(left, reader)) && cannotFail(right, reader);
    }
    case 'ArithmeticUnary':
      return cannotFail(node.operand, reader);
    case 'ArithmeticGroup':
      return cannotFail(node.expression, reader);
    case 'ArithmeticWord': {
      const value = valuesOf(node.value.replace(/^\$\{?|\}$/g, ''), reader.state)?.[0];
      return DECIMAL.test(node.value) || (value !== undefined && DECIMAL.test(guessOf(value)));
    }
    default:
      return false;
  }
}

/** Text that bash will evaluate as arithmetic: it may hold only numbers, operators and variables that hold numbers. */
export function judgeOperand(operand: Arg, source: string, { frame, state }: WordReader): void {
  const text = operand.known ? operand.text : operand.shape === 'number' ? operand.guess : '`';
  const rest = text.replace(
    /\$\{#\w+(?:\[[@*]\])?\}|\$([#?$!\d])|\b\d[\w#]*|\$\{(\w+)\}|\$?([A-Za-z_]\w*)/g,
    (match, ...names) => {
      const name = names.slice(0, 3).find((each) => each !== undefined);
      return name === undefined || valuesOf(name, state)?.every(isNumber) ? '' : `\`${match}`;
    },
  );
  if (!/^[-+*/%()<>&|^~!?:,\s]*$/.test(rest)) unknowable(frame, state, [source], WHY);
}
