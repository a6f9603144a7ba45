import { splitAt } from './pythonExpressions';
import type { PythonNode } from './pythonTree';
import { declare, member, nameOf, steps, type Term, text } from './Term';

/** .what = Turns an import statement into terms that load each module and declare its names. */
export const lowerImport = (
  { children, from: at }: PythonNode,
  textAt: (node?: PythonNode) => string,
): Term => {
  const split = children.findIndex(({ name }) => name === 'import');
  const source = children.slice(1, split).map(textAt).join('');
  const imports = splitAt(
    children.slice(split + 1).filter(({ name }) => !/^[()]$/.test(name)),
    ',',
  ).map((nodes) => {
    const [path = [], alias] = splitAt(nodes, 'as');
    return { path: path.map(textAt).join(''), alias: alias && textAt(alias[0]) };
  });
  const load = (from: string, names?: string[]): Term => ({
    is: 'import',
    from: text(from),
    by: 'import',
    names,
    at,
  });
  if (split === 0)
    return steps(
      imports.map(({ path, alias }) => {
        const [top = '', ...inner] = path.split('.');
        const nested = inner.reduceRight(
          (value: Term, key): Term => ({ is: 'record', entries: [[text(key), value]] }),
          load(path),
        );
        return alias
          ? declare(nameOf(alias), load(path))
          : declare(nameOf(top), /^(os|urllib|logging)$/.test(top) ? load(top) : nested);
      }),
    );
  const held = nameOf('<module>');
  return steps([
    declare(
      held,
      load(
        source,
        imports.map(({ path }) => path),
      ),
    ),
    ...imports.map(({ path, alias }) =>
      declare(nameOf(alias ?? path), path === '*' ? held : member(held, path, at)),
    ),
  ]);
};
