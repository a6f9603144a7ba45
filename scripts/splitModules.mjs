// Splits the source into modules for src/loader. No code is in two modules, and each library has its own.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve, sep } from 'node:path';
import { parse } from 'acorn';
import { simple } from 'acorn-walk';
import { build, transform } from 'esbuild';
import MagicString from 'magic-string';

export const TARGET = { platform: 'node', target: 'node18', legalComments: 'none' };

// The loader compiles a module together with those that it imports, except for libraries larger than this.
const LARGE = 20_000;

const OPTIONS = {
  ...TARGET,
  bundle: true,
  splitting: true,
  format: 'esm',
  outdir: 'out',
  write: false,
  metafile: true,
  minifyIdentifiers: true,
  alias: {
    // Its default entry is UMD, whose requires no bundler can follow.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    // proper-lockfile needs none of its patches to `fs`, which would also reach users' code.
    'graceful-fs': 'node:fs',
  },
  // CommonJS has no `import.meta`, and fdir passes this to `createRequire`, which takes a path as well.
  define: { 'import.meta.url': '__filename' },
  logOverride: { 'ignored-bare-import': 'silent' },
};

const namesOf = (library) => new Set(['default', ...Object.keys(createRequire(import.meta.url)(library))]);

const resolver = ({ entries, isPure, wrapped }) => ({
  name: 'resolver',
  setup: (esbuild) => {
    esbuild.onResolve({ filter: /^entry:/ }, ({ path }) => ({ namespace: 'entry', path: path.slice(6) }));
    esbuild.onLoad({ filter: /./, namespace: 'entry' }, ({ path }) => ({
      contents: entries[path],
      resolveDir: resolve('.'),
    }));
    esbuild.onResolve({ filter: /^[^.]/, namespace: 'file' }, ({ path, importer }) =>
      wrapped?.includes(path) && importer.startsWith(resolve('src'))
        ? { namespace: 'wrapped', path }
        : undefined,
    );
    esbuild.onResolve({ filter: /^wrapped:/ }, ({ path }) => ({ namespace: 'wrapped', path: path.slice(8) }));
    esbuild.onLoad({ filter: /./, namespace: 'wrapped' }, ({ path }) => ({
      contents: `export { ${[...namesOf(path)]} } from '${path}';`,
      resolveDir: resolve('.'),
    }));
    // @actions/core imports an HTTP client for OIDC, which we never call.
    esbuild.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }));
    // Resolved here, our files escape `"type": "commonjs"`, under which esbuild would run each one's imports eagerly.
    esbuild.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const file = resolve(resolveDir, path.replace(/(\.ts)?$/, '.ts'));
      return file.startsWith(resolve('src') + sep) ? { path: file, sideEffects: !isPure } : undefined;
    });
  },
});

const split = (entries, { sourcemap, ...options }) =>
  build({
    ...OPTIONS,
    sourcemap,
    entryPoints: Object.keys(entries).map((id, at) => ({ in: `entry:${id}`, out: `entry-${at}` })),
    plugins: [resolver({ entries, ...options })],
  });

const inputsOf = (output) => Object.keys(output.inputs).filter((file) => output.inputs[file].bytesInOutput);

/** The CommonJS libraries that we import. esbuild runs one as its importer loads, unless an ES module wraps it. */
const commonJsOf = ({ inputs }) =>
  Object.keys(inputs)
    .filter((file) => file.startsWith('src/'))
    .flatMap((file) => inputs[file].imports)
    .flatMap(({ path, original }) =>
      path.startsWith('node_modules/') && inputs[path].format === 'cjs' ? original : [],
    )
    .sort();

/** esbuild groups files by the entries that reach them, so one more entry for each library sets it apart. */
const libraryEntriesOf = ({ outputs }, wrapped) => {
  const entries = Object.fromEntries(wrapped.map((name) => [`wrapped:${name}`, `import 'wrapped:${name}';`]));
  for (const file of Object.values(outputs).flatMap(inputsOf).sort()) {
    const library = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];
    if (library) entries[library] = `${entries[library] ?? ''}import './${file}';`;
  }
  return entries;
};

/** A module is named for the file that it starts from or, with a `+`, for the last file that it holds. */
const idOf = (output) =>
  (output.entryPoint ?? `${inputsOf(output).at(-1) ?? (Object.keys(output.inputs).at(-1) || 'helpers')}+`)
    .replace(/^(entry:|src\/|node_modules\/)|\.[cm]?[jt]s\b/g, '')
    .replace(/\s/g, '_');

/** Rewrites imports and exports into the calls that src/loader/openModules.ts provides. */
const link = (text, idOfPath) => {
  const code = new MagicString(text);
  const [imports, dynamicImports] = [new Set(), new Set()];
  // Each line keeps its number, so that the source map still holds.
  const replace = ({ start, end }, replacement) =>
    code.overwrite(start, end, replacement + text.slice(start, end).replace(/[^\n]/g, ''));
  simple(parse(text, { ecmaVersion: 'latest', sourceType: 'module' }), {
    ImportDeclaration: (node) => {
      const id = idOfPath(node.source.value);
      const isNamed = node.specifiers.every(({ imported }) => imported && imported.name !== 'default');
      if (node.specifiers.length === 0) return replace(node, '');
      if (id) imports.add(id);
      if (isNamed) replace(node.source, JSON.stringify(id ? `./${id}` : `~${node.source.value}`));
    },
    ImportExpression: (node) => {
      const id = idOfPath(node.source.value);
      if (id) dynamicImports.add(id);
      if (id) replace(node, `$load(${JSON.stringify(id)})`);
      else if (node.source.value?.startsWith('node:'))
        replace(node, `Promise.resolve(require(${node.source.raw}))`);
      else code.overwrite(node.start, node.start + 'import'.length, '$import');
    },
    ExportNamedDeclaration: (node) => {
      const getters = node.specifiers.map(
        ({ exported, local }) => `get ${exported.name}(){return ${local.name}}`,
      );
      replace(node, `$export({${getters}});`);
    },
    ExportDefaultDeclaration: (node) =>
      replace(node, `$export({default:${text.slice(node.declaration.start, node.declaration.end)}});`),
  });
  return { text: code.toString(), imports: [...imports], dynamicImports: [...dynamicImports] };
};

const isLargeLibrary = ({ code, inputs }) =>
  code.length > LARGE && !inputs.some((file) => file.startsWith('src/'));

/** All that the given modules can load, without following the dynamic imports that `isCut` names. */
export const reachFrom = (modules, ids, isCut = () => false) => {
  const reached = new Set(ids);
  for (const id of reached) {
    const { imports, dynamicImports } = modules.get(id);
    for (const next of [...imports, ...dynamicImports.filter((each) => !isCut(each))]) reached.add(next);
  }
  return reached;
};

/**
 * Gives each module by its id, as `{ imports, dynamicImports, exported, inputs, text }`.
 * `entries` has the source text of each entry, by id. `isPure` drops each file of ours whose exports are unused.
 */
export const splitModules = async ({ name, entries, isPure }) => {
  // scripts/measureCoverage.mjs sets this to a folder.
  const maps = process.env.SOURCE_MAPS;
  const { metafile: draft } = await split(entries, { isPure });
  const wrapped = commonJsOf(draft);
  const { metafile, outputFiles } = await split(
    { ...entries, ...libraryEntriesOf(draft, wrapped) },
    { isPure, wrapped, sourcemap: maps && 'inline' },
  );
  const outputOf = (path) => metafile.outputs[`out/${basename(path)}`];
  const idOfPath = (path) => (path?.startsWith?.('./') ? idOf(outputOf(path)) : undefined);

  const modules = new Map();
  const addModule = async ({ path, text }) => {
    const linked = link(text, idOfPath);
    const { code, map } = await transform(linked.text, {
      ...TARGET,
      format: 'cjs',
      minify: true,
      sourcemap: Boolean(maps),
    });
    const id = idOf(outputOf(path));
    if (modules.has(id)) throw new Error(`two modules would be named ${id}`);
    if (/\n\/\/- |\0/.test(code)) throw new Error(`${id} holds a mark that the loader splits at`);
    if (maps)
      writeFileSync(
        `${maps}/${encodeURIComponent(`${name}#${id}`)}`,
        JSON.stringify({ code: code.trimEnd(), map }),
      );
    modules.set(id, {
      ...linked,
      code: code.trimEnd(),
      inputs: inputsOf(outputOf(path)),
      exported: outputOf(path).exports,
    });
  };
  await Promise.all(outputFiles.map(addModule));

  const withText = (id) => {
    const module = modules.get(id);
    // Coverage needs each module in a script of its own.
    const beside = maps ? [] : module.imports.filter((other) => !isLargeLibrary(modules.get(other)));
    return [id, { ...module, text: `\n//- ${[id, ...beside].join(' ')}\n${module.code}` }];
  };
  return new Map([...reachFrom(modules, Object.keys(entries))].sort().map(withText));
};
