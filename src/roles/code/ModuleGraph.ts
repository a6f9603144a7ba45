import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { InputError, isInputError, messageOf } from '../../domain/errors';
import { type CompileCache, openCompileCache, readUserFile } from './compileCache';
import type { CompiledModule } from './compileModule';
import { isPath, isTypeScript, resolveUserFile } from './resolveUserFile';

/**
 * .what = what an `import` sees of a package or a CommonJS file
 * .why = a view and no copy, because reading every export would wake the lazy ones, such as `fs.promises`
 */
const asNamespace = (exported: unknown): Record<string, unknown> => {
  const target = Object(exported);
  const isEsm = target.__esModule || target[Symbol.toStringTag] === 'Module';
  if (isEsm && 'default' in target) return target;
  return new Proxy(target, { get: (_target, key) => (key === 'default' ? exported : target[key]) });
};

type Namespace = Record<string, unknown>;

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
const runModule = (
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

interface UserModule extends CompiledModule {
  file: string;
  module: { exports: unknown };
  /** Node's own `require`, as seen from the file */
  native: NodeJS.Require;
  /** set once it starts, and settled when it and its imports have run */
  done?: Promise<unknown>;
}

const firstLineOf = (error: unknown): string => messageOf(error).replace(/\n.*/s, '');

/**
 * .what = runs a user's file and the files that it imports, and leaves packages to Node
 * .why = Node 20 cannot read TypeScript, its ES module loader is slow to start, and no loader forgets an edited file
 */
class ModuleGraph {
  private readonly modules = new Map<string, UserModule>();
  private readonly json = new Map<string, unknown>();
  private readonly cache: CompileCache;
  private readonly root: string;

  constructor(input: { entry: string; root: string }) {
    this.root = input.root;
    this.cache = openCompileCache(input);
  }

  /** `importers` are the modules that wait for this one: a cycle must not wait for them in turn */
  async importFile(file: string, importers: string[] = []): Promise<Namespace> {
    if (file.endsWith('.json')) return asNamespace(this.readJson(file));
    const user = await this.prepare(file);
    if (!importers.includes(file)) {
      user.done ??= this.importAndRun(user, [...importers, file]);
      await user.done;
    }
    if (importers.length === 0) this.cache.save();
    return user.hasExports ? (user.module.exports as Namespace) : asNamespace(user.module.exports);
  }

  /** compiles the file, and ahead of time what it may `require`, since that call cannot wait for the compiler */
  private async prepare(file: string, isRequired = false): Promise<UserModule> {
    const compiled = this.modules.get(file) ?? (await this.cache.compile(file));
    const known = this.modules.get(file);
    if (known) return known;
    const exports = compiled.hasExports ? Object.defineProperty({}, '__esModule', { value: true }) : {};
    const user = { ...compiled, file, module: { exports }, native: createRequire(file) };
    this.modules.set(file, user);
    const imports = isRequired ? user.imports.map(({ specifier }) => specifier) : [];
    for (const specifier of [...user.requires, ...imports]) {
      const found = this.locate(specifier, user);
      if (found && !found.endsWith('.json')) await this.prepare(found, true);
    }
    return user;
  }

  /** the file, if it is ours to run: one of the user's, or a workspace package that exports TypeScript */
  private locate(specifier: string, importer: UserModule): string | null {
    if (specifier.startsWith('node:') || specifier.endsWith('.node')) return null;
    if (isPath(specifier)) return resolveUserFile({ specifier, importer: importer.file });
    try {
      const file = importer.native.resolve(specifier);
      return isTypeScript(file) ? file : null;
    } catch {
      return null;
    }
  }

  private async import(specifier: string, importer: UserModule, importers?: string[]): Promise<Namespace> {
    const file = this.locate(specifier, importer);
    if (file) return this.importFile(file, importers);
    try {
      return asNamespace(importer.native(specifier));
    } catch (error) {
      if (isPath(specifier)) throw error;
      const { importEsmPackage, resolveAsEsm } = await import('./importEsmPackage');
      const request = { specifier, importer: importer.file };
      const url = resolveAsEsm(request);
      const own = specifier.startsWith('#') && !url.includes('/node_modules/') && this.locate(url, importer);
      return own ? this.importFile(own, importers) : asNamespace(await importEsmPackage(request));
    }
  }

  private require(specifier: string, importer: UserModule): unknown {
    const file = this.locate(specifier, importer);
    if (file?.endsWith('.json')) return this.readJson(file);
    const user = file && this.modules.get(file);
    if (!user) return importer.native(specifier);
    if (!user.done) {
      user.done = Promise.resolve();
      const imported = user.imports.map(({ specifier }) => asNamespace(this.require(specifier, user)));
      user.done = Promise.resolve(this.run(user, imported));
    }
    return user.module.exports;
  }

  private async importAndRun(user: UserModule, importers: string[]): Promise<void> {
    const imported: Namespace[] = [];
    for (const { specifier, line } of user.imports) {
      try {
        imported.push(await this.import(specifier, user, importers));
      } catch (error) {
        if (isInputError(error)) throw error;
        throw new InputError(`cannot import "${specifier}": ${firstLineOf(error)}`, {
          file: relative(this.root, user.file),
          line,
          fix: isPath(specifier)
            ? 'correct the path'
            : "check that the package is installed, and that it loads (tsconfig.json's paths do not apply)",
        });
      }
    }
    try {
      await this.run(user, imported);
    } catch (error) {
      throw isInputError(error) && error.file ? error : this.blame(user.file, error);
    }
  }

  private run(user: UserModule, imported: Namespace[]): unknown {
    return runModule(user, {
      imported,
      import: (specifier) => this.import(String(specifier), user),
      require: Object.assign((specifier: string) => this.require(specifier, user), user.native),
      resolve: (specifier) => this.locate(specifier, user) ?? user.native.resolve(specifier),
    });
  }

  private readJson(file: string): unknown {
    try {
      if (!this.json.has(file)) this.json.set(file, JSON.parse(readUserFile({ file, root: this.root })));
      return this.json.get(file);
    } catch (error) {
      throw this.blame(file, error);
    }
  }

  private blame(file: string, error: unknown): InputError {
    const [, afterName = ''] = String((error as Error | null)?.stack).split(`${file}:`);
    return new InputError(`the file fails to load: ${firstLineOf(error)}`, {
      file: relative(this.root, file),
      line: Number.parseInt(afterName, 10) || null,
      fix: 'correct the file',
    });
  }
}

/**
 * .what = the exports of a user's TypeScript or JavaScript file; CommonJS's `module.exports` is `default`
 * .why = each call runs the user's files afresh, so a long-lived process sees an edit
 */
export const importUserModule = async (input: {
  file: string;
  root: string;
}): Promise<Record<string, unknown>> => {
  const path = resolve(input.root, input.file);
  if (!existsSync(path))
    throw new InputError('there is no such file', {
      file: relative(input.root, path),
      fix: 'correct the path',
    });
  const entry = realpathSync.native(path);
  const namespace = await new ModuleGraph({ entry, root: realpathSync.native(input.root) }).importFile(entry);
  return namespace.default === undefined ? { ...namespace } : { ...namespace, default: namespace.default };
};
