import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';

export type Namespace = Record<string, unknown>;

/** how one module reaches others */
interface Linker {
  /** the namespaces of its static imports, in order */
  imported: Namespace[];
  import: (specifier: string | URL) => Promise<Namespace>;
  require: NodeJS.Require;
  resolve: (specifier: string) => string;
}

/** what compiled code uses in place of `import` and `export` */
interface ModuleHost extends Pick<Linker, 'imported' | 'import'> {
  export: (name: string, get: () => unknown) => void;
  exportAll: (namespace: Namespace) => void;
  meta: { url: string; filename: string; dirname: string; resolve: (specifier: string) => string };
}

/** runs compiled code, which fills `module.exports`; gives a promise where the module awaits */
export const runModule = (
  input: { file: string; code: string; module: { exports: unknown } },
  linker: Linker,
): unknown => {
  const { file, module } = input;
  const exports = module.exports as Namespace;
  const host: ModuleHost = {
    imported: linker.imported,
    import: linker.import,
    export: (name, get) =>
      Object.defineProperty(exports, name, { get, enumerable: true, configurable: true }),
    exportAll: (namespace) => {
      for (const name of Object.keys(namespace))
        if (name !== 'default' && !Object.hasOwn(exports, name)) host.export(name, () => namespace[name]);
    },
    meta: {
      url: pathToFileURL(file).href,
      filename: file,
      dirname: dirname(file),
      resolve: (specifier) => pathToFileURL(linker.resolve(specifier)).href,
    },
  };
  const body = runInThisContext(input.code, { filename: file });
  return body(exports, linker.require, module, file, dirname(file), host);
};
