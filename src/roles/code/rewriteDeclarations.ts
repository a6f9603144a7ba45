import type { AnyNode, ExportDefaultDeclaration, Identifier, Literal, Pattern, Program } from 'acorn';
import type MagicString from 'magic-string';

/** Compiled code imports and exports through this parameter. */
export const HOST = '__rhachetHooks';

export interface StaticImport {
  specifier: string;
  line: number | undefined;
  /** The exports that are taken by name, including `default`. */
  names: string[];
  /** The declaration is an `export *`. */
  isStar: boolean;
}

interface Links {
  imports: StaticImport[];
  /** Each imported name has a getter, which keeps it live. */
  getters: string[];
  /** Each export has a statement. */
  exports: string[];
}

const nameOf = (node: Identifier | Literal): string => ('name' in node ? node.name : String(node.value));

const exporting = (name: string, expression: string): string =>
  `${HOST}.export(${JSON.stringify(name)}, () => ${expression});`;

const namesIn = (pattern: Pattern | null): Identifier[] => {
  if (pattern?.type === 'Identifier') return [pattern];
  if (pattern?.type === 'AssignmentPattern') return namesIn(pattern.left);
  if (pattern?.type === 'RestElement') return namesIn(pattern.argument);
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type !== 'ObjectPattern') return [];
  return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
};

/** The line breaks stay, so that errors keep their line. */
const replace = (text: MagicString, range: { start: number; end: number }, code: string): void => {
  text.overwrite(
    range.start,
    range.end,
    code + text.original.slice(range.start, range.end).replace(/./g, ''),
    {
      contentOnly: true,
    },
  );
};

const rewriteDefault = (node: ExportDefaultDeclaration, text: MagicString): string => {
  const { declaration, start, end } = node;
  const keywords = { start, end: text.original.indexOf('default', start) + 'default'.length };
  const name = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id?.name;
  replace(text, keywords, name ? ';' : `;const ${HOST}Default =`);
  text.appendLeft(end, ';');
  return exporting('default', name || `${HOST}Default`);
};

const rewriteStatement = (node: AnyNode, text: MagicString, links: Links): void => {
  const from = `${HOST}.imported[${links.imports.length}]`;
  const names: string[] = [];
  const take = (name: string): string => {
    names.push(name);
    return `${from}[${JSON.stringify(name)}]`;
  };
  if (node.type === 'ImportDeclaration') {
    for (const part of node.specifiers) {
      const name = part.type === 'ImportSpecifier' ? nameOf(part.imported) : 'default';
      const value = part.type === 'ImportNamespaceSpecifier' ? from : take(name);
      links.getters.push(`get ${part.local.name}() { return ${value}; }`);
    }
  } else if (node.type === 'ExportAllDeclaration') {
    if (node.exported) links.exports.push(exporting(nameOf(node.exported), from));
  } else if (node.type === 'ExportNamedDeclaration') {
    for (const { local, exported } of node.specifiers)
      links.exports.push(exporting(nameOf(exported), node.source ? take(nameOf(local)) : nameOf(local)));
  } else return;
  const isStar = node.type === 'ExportAllDeclaration' && !node.exported;
  if (node.source)
    links.imports.push({ specifier: String(node.source.value), line: node.loc?.start.line, names, isStar });
  replace(text, node, ';');
};

/**
 * .what = Takes the import and export declarations out of `text`, and gives the code that does their work.
 * .why = Sucrase's own conversion does not hoist them, and breaks a module that declares its own `require`.
 */
export const rewriteDeclarations = (program: Program, text: MagicString): Links => {
  const links: Links = { imports: [], getters: [], exports: [] };
  for (const node of program.body) {
    if (node.type === 'ExportDefaultDeclaration') links.exports.push(rewriteDefault(node, text));
    else if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      const { declaration } = node;
      const parts = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      for (const id of parts.flatMap((part) => namesIn(part.id)))
        links.exports.push(exporting(id.name, id.name));
      replace(text, { start: node.start, end: declaration.start }, ';');
    } else rewriteStatement(node, text, links);
  }
  return links;
};
