import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { runInThisContext } from 'node:vm';
import type { CompiledModule } from './compileModule';

export type Namespace = Record<string, unknown>;
type Getter = () => unknown;

/** How one module reaches others. */
export interface Linker {
  import: (specifier: string | URL) => Promise<Namespace>;
  require: NodeJS.Require;
  resolve: (specifier: string) => string;
}

/** A module whose names are declared, and whose code has yet to run. */
export interface ModuleInstance {
  /** For an ES module, `exports` is its namespace. */
  module: { exports: unknown };
  /** An ES module's exports, without those of `export *`. */
  getters: Map<string, Getter>;
  /** The namespaces of its static imports, in order. The list is filled before the module runs. */
  imported: Namespace[];
  /** Gives a promise where the module awaits. */
  run: () => unknown;
}

/**
 * .what = What an `import` sees of a package, a JSON file or a CommonJS file.
 * .why = It is a view, because a copy would read every export and wake the lazy ones, such as `fs.promises`.
 */
export const asNamespace = (exported: unknown): Namespace => {
  const target = Object(exported);
  if (isModuleNamespaceObject(target) || (target.__esModule && 'default' in target))
    return target as Namespace;
  return new Proxy(target, {
    get: (_target, key) => (key === 'default' ? exported : target[key]),
    has: (_target, key) => key === 'default' || Object.hasOwn(target, key),
  });
};

/** Modules under `export *` may share a name. That gives several getters, and is an error only where the name is used. */
export const defineExport = (input: { namespace: Namespace; name: string; getters: Getter[] }): void => {
  const get = (): unknown => {
    const [value, ...others] = input.getters.map((read) => read());
    if (others.every((other) => Object.is(other, value))) return value;
    throw new SyntaxError(`more than one \`export *\` gives the name "${input.name}"`);
  };
  Object.defineProperty(input.namespace, input.name, { get, enumerable: true, configurable: true });
};

/** Declares an ES module's exports before anything runs, so that a cycle which reads one too early throws, as in Node. */
export const instantiate = (input: CompiledModule & { file: string }, linker: Linker): ModuleInstance => {
  const { file } = input;
  const module = { exports: input.isEsm ? Object.create(null, { __esModule: { value: true } }) : {} };
  const [getters, imported] = [new Map<string, Getter>(), [] as Namespace[]];
  const host = {
    imported,
    import: linker.import,
    export: (name: string, get: Getter) => {
      getters.set(name, get);
      defineExport({ namespace: module.exports, name, getters: [get] });
    },
    meta: {
      url: pathToFileURL(file).href,
      filename: file,
      dirname: dirname(file),
      resolve: (specifier: string) => pathToFileURL(linker.resolve(specifier)).href,
    },
  };
  const body = runInThisContext(input.code, { filename: file });
  const start = (own?: typeof module): Generator =>
    body(own?.exports, linker.require, own, file, dirname(file), host);
  if (!input.isEsm) return { module, getters, imported, run: () => start(module) };

  const steps = start();
  steps.next();
  return { module, getters, imported, run: () => steps.next() };
};
