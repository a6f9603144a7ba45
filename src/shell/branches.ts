import type { SyntaxNode } from 'unbash';
import { cwdOf, resolveIn, type Scope } from './Scope';

export const branchOf = (scope: Scope): Scope => ({ ...scope, branches: scope.branches + 1 });

const EXISTENCE_TEST = /^(! )?(?:\[\[?|test) (! )?-[efs] ["']?([\w./-]+)["']?(?: \]\]?)?$/;

export const wordsOf = (node: SyntaxNode | undefined): string => {
  if (node?.type === 'Command') return [node.name, ...node.args].map((word) => word?.text).join(' ');
  if (node?.type === 'Pipeline' && node.commands.length === 1 && node.prefixes[0]?.type !== 'Time')
    return `! ${wordsOf(node.commands[0])}`;
  const test = node?.type === 'TestCommand' ? node.expression : undefined;
  const inner = test?.type === 'TestNot' ? test.operand : test;
  return inner?.type === 'TestUnary'
    ? `test ${inner === test ? '' : '! '}${inner.operator} ${inner.operand.text}`
    : '';
};

/** Gives the branch that a condition leads to. After `[ -f x ]` has failed, it knows that there is no x. */
export const branchAfter = (condition: SyntaxNode | undefined, hasPassed: boolean, scope: Scope): Scope => {
  const [, outerNot, innerNot, path] = EXISTENCE_TEST.exec(wordsOf(condition)) ?? [];
  const isAbsent = path && hasPassed === (outerNot !== innerNot);
  return { ...branchOf(scope), absent: isAbsent ? resolveIn(cwdOf(scope), path) : scope.absent };
};
