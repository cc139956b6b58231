import type { TestExpression } from 'unbash';
import { judgeOperand } from './arithmetic.ts';
import type { Expander } from './expander.ts';
import { unknowable } from './own-accesses.ts';

const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

/** `[[ … ]]` opens no file, but its words are expanded, and its numbers are evaluated as arithmetic. */
export function judgeCondition(node: TestExpression, source: string, expander: Expander): void {
  switch (node.type) {
    case 'TestUnary': {
      const operand = expander.text(node.operand);
      const isComputedName = node.operator === '-v' && !(operand.known && /^\w+$/.test(operand.text));
      if (isComputedName)
        unknowable(expander.frame, expander.state, [source], 'a subscript in the name can run commands');
      return;
    }
    case 'TestBinary':
      for (const operand of [expander.text(node.left), expander.text(node.right)]) {
        if (COMPARES_NUMBERS.test(node.operator)) judgeOperand(operand, source, expander);
      }
      return;
    case 'TestLogical':
      for (const operand of node.operands) expander.perhaps(() => judgeCondition(operand, source, expander));
      return;
    case 'TestNot':
      judgeCondition(node.operand, source, expander);
      return;
    case 'TestGroup':
      judgeCondition(node.expression, source, expander);
  }
}
