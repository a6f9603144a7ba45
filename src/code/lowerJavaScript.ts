import type { AnyNode, Class, Function as FunctionNode, Program, SwitchStatement } from 'acorn';
import { chainOf, declare, member, NOTHING, nameOf, orderOf, other, steps, type Term, text } from './Term';

const IS_MAIN =
  /^(require\.main ===? module|import\.meta\.main|!module\.parent)$|^(?![\s\S]*!=)(?=[\s\S]*argv\[1\])(?=[\s\S]*(import\.meta|__filename))/;

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';

/** .what = Turns a JavaScript syntax tree into terms. */
export const lowerProgram = (program: Program, code: string, offsetOf: (node: AnyNode) => number): Term => {
  const all = (nodes: (AnyNode | null | undefined)[]): Term[] => nodes.map(lower);
  const keyOf = (key: AnyNode, isComputed: boolean): Term =>
    !isComputed && 'name' in key ? text(String(key.name)) : lower(key);
  const exported = (name: string, value: Term): Term => declare(member(nameOf('<exports>'), name, 0), value);

  // Imports and functions can be used above the line that declares them.
  const block = (nodes: AnyNode[]): Term => {
    const isHoisted = (node: AnyNode): boolean =>
      /^(Import|Function)Declaration/.test(('declaration' in node && node.declaration?.type) || node.type);
    return steps(all([...nodes.filter(isHoisted), ...nodes.filter((node) => !isHoisted(node))]));
  };

  const lowerFunction = ({ params, body, start, end }: FunctionNode): Term => ({
    is: 'function',
    params: params.map((param) =>
      param.type === 'AssignmentPattern' ? [lower(param.left), lower(param.right)] : [lower(param)],
    ),
    body:
      body.type === 'BlockStatement' ? lower(body) : { is: 'return', value: lower(body), at: offsetOf(body) },
    text: code.slice(start, end),
  });

  const lowerClass = ({ body, superClass }: Class): Term => ({
    is: 'record',
    entries: [
      ...(superClass ? [[null, lower(superClass)] as [null, Term]] : []),
      ...body.body.flatMap((each): [Term, Term][] =>
        'key' in each ? [[keyOf(each.key, each.computed), lower(each.value)]] : [],
      ),
    ],
  });

  const lowerSwitch = ({ discriminant, cases }: SwitchStatement): Term => {
    const arms: { tests: (AnyNode | null | undefined)[]; body: AnyNode[] }[] = [];
    for (const { test, consequent } of cases) {
      const before = arms.at(-1)?.body.length === 0 ? arms.pop() : undefined;
      arms.push({ tests: [...(before?.tests ?? []), test], body: consequent });
    }
    return chainOf(
      lower(discriminant),
      arms.map(({ tests, body }) => ({ values: tests.every(Boolean) ? all(tests) : [], body: block(body) })),
    );
  };

  const lower = (node: AnyNode | null | undefined): Term => {
    if (!node) return NOTHING;
    const at = offsetOf(node);
    switch (node.type) {
      case 'Program':
      case 'BlockStatement':
        return block(node.body);
      case 'ExpressionStatement':
      case 'ChainExpression':
        return lower(node.expression);
      case 'AwaitExpression':
        return lower(node.argument);
      case 'Literal':
        return node.regex ? other() : text(String(node.value ?? ''));
      case 'TemplateLiteral':
        return {
          is: 'concat',
          parts: node.quasis.flatMap(({ value }, index) => [
            text(value.cooked ?? ''),
            lower(node.expressions[index]),
          ]),
        };
      case 'TaggedTemplateExpression':
        return { is: 'call', callee: lower(node.tag), args: [lower(node.quasi)], at };
      case 'Identifier':
        return node.name === 'undefined' ? NOTHING : nameOf(node.name, at);
      case 'ThisExpression':
        return nameOf('this');
      case 'MetaProperty':
        return nameOf('import.meta');
      case 'ArrayExpression':
      case 'ArrayPattern':
        return { is: 'list', items: all(node.elements) };
      case 'ObjectExpression':
      case 'ObjectPattern':
        return {
          is: 'record',
          entries: node.properties.map((each) =>
            each.type === 'Property'
              ? [keyOf(each.key, each.computed), lower(each.value)]
              : [null, lower(each.argument)],
          ),
        };
      case 'AssignmentPattern':
        return lower(node.left);
      case 'MemberExpression':
        return {
          is: 'member',
          of: lower(node.object),
          key: keyOf(node.property, node.computed),
          at: offsetOf(node.property),
        };
      case 'CallExpression':
      case 'NewExpression':
        return { is: 'call', callee: lower(node.callee), args: all(node.arguments), at };
      case 'ImportExpression':
        return { is: 'import', from: lower(node.source), by: 'import', at };
      case 'LogicalExpression':
        return node.operator === '&&'
          ? { is: 'if', test: lower(node.left), yes: lower(node.right), no: NOTHING }
          : { is: 'either', options: all([node.left, node.right]) };
      case 'BinaryExpression':
        if (/^[=!]==?$/.test(node.operator))
          return {
            is: 'equals',
            left: lower(node.left),
            right: lower(node.right),
            isNegated: node.operator[0] === '!',
          };
        if (/^[<>]=?$/.test(node.operator))
          return orderOf(lower(node.left), node.operator, lower(node.right));
        return { is: node.operator === '+' ? 'concat' : 'other', parts: all([node.left, node.right]) };
      case 'UnaryExpression':
        // A name under `typeof` need not exist.
        return other(
          node.operator === 'typeof' && node.argument.type === 'Identifier' ? [] : [lower(node.argument)],
        );
      case 'UpdateExpression':
        return { is: 'set', target: lower(node.argument), value: other(), declares: false };
      case 'AssignmentExpression': {
        const [target, right] = all([node.left, node.right]) as [Term, Term];
        const value: Term =
          node.operator === '='
            ? right
            : node.operator === '+='
              ? { is: 'concat', parts: [target, right] }
              : { is: 'either', options: [target, right] };
        return { is: 'set', target, value, declares: false };
      }
      case 'VariableDeclaration':
        return steps(node.declarations.map(({ id, init }) => declare(lower(id), lower(init))));
      case 'IfStatement':
      case 'ConditionalExpression': {
        const isMain =
          node.test.end - node.test.start < 200 && IS_MAIN.test(code.slice(node.test.start, node.test.end));
        return {
          is: 'if',
          test: isMain ? steps([lower(node.test), { is: 'isMain' }]) : lower(node.test),
          yes: lower(node.consequent),
          no: lower(node.alternate),
        };
      }
      case 'SwitchStatement':
        return lowerSwitch(node);
      case 'ForOfStatement':
      case 'ForInStatement': {
        const target = lower(
          node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left,
        );
        return {
          is: 'loop',
          target,
          over: node.type === 'ForOfStatement' ? lower(node.right) : other([lower(node.right)]),
          body: lower(node.body),
        };
      }
      case 'ForStatement':
        return { is: 'loop', over: lower(node.init), body: steps(all([node.test, node.update, node.body])) };
      case 'WhileStatement':
      case 'DoWhileStatement':
        return { is: 'loop', over: NOTHING, body: steps(all([node.test, node.body])) };
      case 'TryStatement': {
        const { handler, finalizer } = node;
        const handlers = handler
          ? [steps([declare(lower(handler.param), nameOf('<error>')), lower(handler.body)])]
          : [];
        return steps([{ is: 'try', body: lower(node.block), handlers }, lower(finalizer)]);
      }
      case 'ReturnStatement':
      case 'ThrowStatement':
        return { is: node.type === 'ReturnStatement' ? 'return' : 'throw', value: lower(node.argument), at };
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return lowerFunction(node);
      case 'FunctionDeclaration':
        return declare(lower(node.id), lowerFunction(node));
      case 'ClassExpression':
        return lowerClass(node);
      case 'ClassDeclaration':
        return declare(lower(node.id), lowerClass(node));
      case 'ImportDeclaration': {
        const held = nameOf('<module>');
        const bindings = node.specifiers.map((each) => {
          if (each.type === 'ImportNamespaceSpecifier') return declare(lower(each.local), held);
          const key = each.type === 'ImportSpecifier' ? keyOf(each.imported, false) : text('default');
          return declare(lower(each.local), { is: 'member', of: held, key, at });
        });
        return steps([
          declare(held, { is: 'import', from: lower(node.source), by: 'import', at: offsetOf(node.source) }),
          ...bindings,
        ]);
      }
      case 'ExportDefaultDeclaration':
        return exported('default', lower(node.declaration));
      case 'ExportAllDeclaration':
      case 'ExportNamedDeclaration': {
        // Every name at the top of a module counts as exported, so only the renamed and the passed-on ones are noted.
        const specifiers = 'specifiers' in node ? node.specifiers : [];
        const from: Term | null = node.source
          ? { is: 'import', from: lower(node.source), by: 'import', at }
          : null;
        const nameIn = (each: AnyNode): string => String('name' in each ? each.name : '');
        if (node.type === 'ExportAllDeclaration' && from)
          return node.exported ? exported(nameIn(node.exported), from) : declare(nameOf('*'), from);
        return steps([
          lower('declaration' in node ? node.declaration : null),
          ...specifiers.map(({ local, exported: as }) =>
            exported(nameIn(as), from ? member(from, nameIn(local), at) : lower(local)),
          ),
        ]);
      }
      default:
        return other(all(Object.values(node).flat().filter(isNode)));
    }
  };
  return lower(program);
};
