import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative, resolve } from 'node:path';
import { InputError, isInputError, messageOf } from '../../domain/errors';
import { type CompileCache, openCompileCache, readUserFile } from './compileCache';
import type { CompiledModule } from './compileModule';
import { importEsmPackage, resolveAsEsm } from './importEsmPackage';
import { asNamespace, defineExport, instantiate, type ModuleInstance, type Namespace } from './linkModule';
import { isPath, isTypeScript, resolveUserFile } from './resolveUserFile';
import type { StaticImport } from './rewriteDeclarations';

interface UserModule extends CompiledModule, ModuleInstance {
  file: string;
  /** Node's own `require`, as seen from the file. */
  native: NodeJS.Require;
  /** It is set once the module starts, and settles when the module and its imports have run. */
  done?: Promise<unknown>;
  /** What the module threw under `require`, which cannot wait for `done`. */
  failure?: { error: unknown };
}

/** The runtime uses this to keep a user's files from ending its process. */
export interface Supervisor {
  /** Runs the top level of one file. */
  run(topLevel: () => unknown): unknown;
  /** It is called before Node loads a package or a built-in module for one of the files. */
  beforeLoading(specifier: string): void;
}

export interface UserFile {
  /** The path is absolute, or relative to `root`. */
  file: string;
  root: string;
  supervisor?: Supervisor;
}

const firstLineOf = (error: unknown): string => messageOf(error).replace(/\n.*/s, '');

/**
 * .what = Runs a user's file and the files that it imports, and leaves packages to Node.
 * .why = Node 20 cannot read TypeScript, its ES module loader is slow to start, and no loader forgets an edited file.
 * .note = It must fail where Node's linker would, since an import that is silently `undefined` would read as "no hooks".
 */
class ModuleGraph {
  private readonly modules = new Map<string, UserModule>();
  private readonly json = new Map<string, unknown>();
  private readonly cache: CompileCache;
  private readonly root: string;
  private readonly supervisor?: Supervisor;

  constructor(input: { entry: string; root: string; supervisor?: Supervisor }) {
    this.supervisor = input.supervisor;
    this.root = input.root;
    this.cache = openCompileCache(input);
  }

  /** `importers` are the modules that wait for this one. In a cycle, it must not wait for them in turn. */
  async importFile(file: string, importers: string[] = []): Promise<Namespace> {
    if (file.endsWith('.json')) return asNamespace(this.readJson(file));
    const user = await this.prepare(file);
    if (importers.includes(file)) this.linkStars(user);
    else {
      user.done ??= this.importAndRun(user, [...importers, file]);
      await user.done;
      if (user.failure) throw user.failure.error;
    }
    if (importers.length === 0) this.cache.save();
    return user.isEsm ? (user.module.exports as Namespace) : asNamespace(user.module.exports);
  }

  /** Compiles the file and all that it imports or requires ahead of time, since `require` cannot wait for the compiler. */
  private async prepare(file: string): Promise<UserModule> {
    const compiled = this.modules.get(file) ?? (await this.cache.compile(file));
    const known = this.modules.get(file);
    if (known) return known;
    const native = createRequire(file);
    const instance = instantiate(
      { ...compiled, file },
      {
        import: (specifier) => this.import(String(specifier), user),
        require: Object.assign((specifier: string) => this.require(specifier, user), native),
        resolve: (specifier) => this.locate(specifier, user) ?? native.resolve(specifier),
      },
    );
    const user: UserModule = { ...compiled, ...instance, file, native };
    this.modules.set(file, user);
    for (const specifier of [...user.requires, ...user.imports.map(({ specifier }) => specifier)]) {
      const found = this.locate(specifier, user);
      if (found && !found.endsWith('.json')) await this.prepare(found);
    }
    return user;
  }

  /** Finds the file if we must run it: one of the user's, or a workspace package that exports TypeScript. */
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
      return asNamespace(this.leaveToNode(specifier, importer));
    } catch (error) {
      if (isPath(specifier)) throw error;
      const request = { specifier, importer: importer.file };
      const url = resolveAsEsm(request);
      const own = specifier.startsWith('#') && !url.includes('/node_modules/') && this.locate(url, importer);
      return own ? this.importFile(own, importers) : ((await importEsmPackage(request)) as Namespace);
    }
  }

  private require(specifier: string, importer: UserModule): unknown {
    const file = this.locate(specifier, importer);
    if (file?.endsWith('.json')) return this.readJson(file);
    const user = file && this.modules.get(file);
    if (!user) return this.leaveToNode(specifier, importer);
    if (user.isAsync) throw new Error(`"${specifier}" has a top-level await, so it can only be imported`);
    if (user.failure) throw user.failure.error;
    if (user.done) this.linkStars(user);
    else
      try {
        user.done = Promise.resolve();
        for (const entry of user.imports)
          this.bind(user, entry, this.requireNamespace(entry.specifier, user));
        this.linkStars(user);
        user.run();
      } catch (error) {
        user.failure = { error };
        throw error;
      }
    return user.module.exports;
  }

  private leaveToNode(specifier: string, importer: UserModule): unknown {
    this.supervisor?.beforeLoading(specifier);
    return importer.native(specifier);
  }

  private requireNamespace(specifier: string, importer: UserModule): Namespace {
    const exported = this.require(specifier, importer);
    return this.findEsm(specifier, importer) ? (exported as Namespace) : asNamespace(exported);
  }

  private findEsm(specifier: string, importer: UserModule): UserModule | undefined {
    const user = this.modules.get(this.locate(specifier, importer) ?? '');
    return user?.isEsm ? user : undefined;
  }

  private async importAndRun(user: UserModule, importers: string[]): Promise<void> {
    for (const entry of user.imports) {
      const { specifier, line } = entry;
      const namespace = await this.import(specifier, user, importers).catch((error: unknown) => {
        if (isInputError(error)) throw error;
        throw new InputError(`cannot import "${specifier}": ${firstLineOf(error)}`, {
          file: relative(this.root, user.file),
          line,
          fix: isPath(specifier)
            ? 'correct the path'
            : "check that the package is installed, and that it loads (tsconfig.json's paths do not apply)",
        });
      });
      this.bind(user, entry, namespace);
    }
    try {
      this.linkStars(user);
      await (this.supervisor ? this.supervisor.run(user.run) : user.run());
    } catch (error) {
      throw isInputError(error) && error.file ? error : this.blame(user.file, error);
    }
  }

  /** Gives a module its next import, which must export each name that is taken from it. */
  private bind(user: UserModule, { specifier, names, line }: StaticImport, namespace: Namespace): void {
    const missing = names.find((name) => !(name in namespace));
    if (missing !== undefined)
      throw new InputError(`"${specifier}" has no export named "${missing}"`, {
        file: relative(this.root, user.file),
        line,
        fix: `correct the import${isTypeScript(user.file) ? ', or mark it with `type` if it is one' : ''}`,
      });
    user.imported.push(namespace);
  }

  private linkStars(user: UserModule): void {
    if (!user.imports.some(({ isStar }) => isStar)) return;
    for (const [name, getters] of this.listExports(user, new Set([user])))
      defineExport({ namespace: user.module.exports as Namespace, name, getters });
  }

  /** Lists a module's exports. Its own hide those of `export *`, whose modules need not have run yet. */
  private listExports(user: UserModule, seen: Set<UserModule>): Map<string, (() => unknown)[]> {
    const found = new Map<string, (() => unknown)[]>();
    const add = (name: string, getters: (() => unknown)[]): void => {
      if (name !== 'default') found.set(name, [...(found.get(name) ?? []), ...getters]);
    };
    for (const [index, { specifier, isStar }] of user.imports.entries()) {
      if (!isStar) continue;
      const source = this.findEsm(specifier, user);
      if (!source) {
        const namespace = user.imported[index] ?? this.requireNamespace(specifier, user);
        for (const name of Object.keys(namespace)) add(name, [() => namespace[name]]);
      } else if (!seen.has(source))
        for (const [name, getters] of this.listExports(source, seen.add(source))) add(name, getters);
    }
    for (const [name, get] of user.getters) found.set(name, [get]);
    return found;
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
 * .what = Gives the exports of a user's TypeScript or JavaScript file. CommonJS's `module.exports` is `default`.
 * .why = Each call runs the user's files afresh, so that a long-lived process sees an edit.
 */
export const importUserModule = async (input: UserFile): Promise<Record<string, unknown>> => {
  const path = resolve(input.root, input.file);
  if (!existsSync(path))
    throw new InputError('there is no such file', {
      file: relative(input.root, path),
      fix: 'correct the path',
    });
  const entry = realpathSync.native(path);
  const namespace = await new ModuleGraph({
    ...input,
    entry,
    root: realpathSync.native(input.root),
  }).importFile(entry);
  return namespace.default === undefined ? { ...namespace } : { ...namespace, default: namespace.default };
};
