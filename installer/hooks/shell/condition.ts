import type { SyntaxNode, TestExpression, Word } from 'unbash';
import { statOf } from '../../disk/real.ts';
import { expandText } from './expand.ts';
import { isKnown, locate } from './marks.ts';
import type { ShellScope } from './scope.ts';

const FILE_TESTS = ['-e', '-f', '-r', '-s'];

function not(outcome: boolean | undefined): boolean | undefined {
  return outcome === undefined ? undefined : !outcome;
}

function fileTest(scope: ShellScope, operator: string | undefined, operand: Word): boolean | undefined {
  // Expanding a substitution again would follow its commands twice.
  if (!FILE_TESTS.includes(operator ?? '') || /[(`]/.test(operand.text)) return undefined;
  const path = locate(scope.cwd, expandText(operand, { scope, stdin: '' }));
  if (!isKnown(path)) return undefined;
  const stats = statOf(path);
  return stats !== undefined && (operator !== '-s' || stats.size > 0);
}

function testCommand(scope: ShellScope, words: Word[]): boolean | undefined {
  const [first, second, ...rest] = words;
  if (!first || !second) return undefined;
  if (first.value === '!') return not(testCommand(scope, [second, ...rest]));
  return rest.length === 0 ? fileTest(scope, first.value, second) : undefined;
}

/** Whether a condition holds, if it is a plain test for a file. */
export function outcomeOf(node: SyntaxNode | TestExpression | undefined, scope: ShellScope): boolean | undefined {
  switch (node?.type) {
    case 'CompoundList':
      return outcomeOf(node.commands.at(-1)?.command, scope);
    case 'Pipeline': {
      const outcome = outcomeOf(node.commands.at(-1), scope);
      return node.prefixes.some(({ type }) => type === 'Negation') ? not(outcome) : outcome;
    }
    case 'TestCommand':
      return outcomeOf(node.expression, scope);
    case 'TestNot':
      return node.negations.length === 1 ? not(outcomeOf(node.operand, scope)) : undefined;
    case 'TestUnary':
      return fileTest(scope, node.operator, node.operand);
    case 'Command': {
      if (node.name?.value !== '[' && node.name?.value !== 'test') return undefined;
      const words = node.args.filter((argument) => argument.type === 'Word');
      return testCommand(scope, node.name.value === '[' ? words.slice(0, -1) : words);
    }
    default:
      return undefined;
  }
}
