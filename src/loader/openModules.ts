import { dirname } from 'node:path';
import { once } from '../domain/values';
import type { Evaluate } from './bytecodeCache';
import { fillOlderNode } from './fillOlderNode';

/** The real CommonJS file on whose behalf the modules run. */
export interface Host {
  module: NodeJS.Module;
  /** The modules' `__filename`. It can be started with `node`. */
  file: string;
  /** Node's own `import()`, which evaluated code cannot call by itself. */
  importModule(url: string): Promise<unknown>;
}

export interface Modules {
  load<Exports>(id: string): Exports;
  /** Can be replaced by a function that keeps bytecode between runs. */
  evaluate: Evaluate;
}

type Factory = (...scope: unknown[]) => void;

const SCOPE = 'require,module,__filename,__dirname,$import,$load,$export';

/** Each module is a line `//- <id> <ids of the small modules that it imports>`, and then its code. */
const parseModules = (text: string): Map<string, { imports: string[]; code: string }> =>
  new Map(
    text.split('\n//- ').map((section) => {
      const end = section.indexOf('\n');
      const [id = '', ...imports] = section.slice(0, end).split(' ');
      return [id, { imports, code: section.slice(end + 1) }];
    }),
  );

/** An object that fetches the real one when a property is first read, and from then on inherits from it. */
const standIn = (fetch: () => object): object => {
  const self: object = Object.create(
    new Proxy({}, { get: (_target, key) => Object.setPrototypeOf(self, fetch())[key] }),
  );
  return self;
};

/**
 * .what = runs the modules that scripts/splitModules.mjs made, each once, and only when one of its exports is first used
 * .why = Node starts for every hook call, so a call must not pay for code that it does not run
 */
export const openModules = (
  host: Host,
  { name, readText }: { name: string; readText(): string },
): Modules => {
  fillOlderNode(host.module);
  const sources = once(() => parseModules(readText()));
  const factories: Record<string, Factory> = {};
  const instances = new Map<string, object>();
  const standIns = new Map<string, object>();

  // One script for a module and its imports costs far less than one script for each.
  const assemble = (first: string): string => {
    const ids = new Set([first]);
    let script = '';
    for (const id of ids) {
      const source = sources().get(id);
      if (!source) throw new Error(`${dirname(host.file)} lacks the module ${id}`);
      script += `"${id}":function(${SCOPE}){"use strict";\n${source.code}\n},`;
      for (const other of source.imports) if (!factories[other]) ids.add(other);
    }
    return `({${script}})\n//# sourceURL=rhachet-hooks:${name}#${first}`;
  };

  const load = (id: string): object => {
    let exports = instances.get(id);
    if (exports) return exports;
    if (!factories[id])
      Object.assign(
        factories,
        modules.evaluate(id, () => assemble(id)),
      );
    exports = {};
    factories[id]?.(...scope, (own: object) => (exports = own));
    instances.set(id, exports);
    return exports;
  };

  const loadBuiltin = (specifier: string): object =>
    process.getBuiltinModule(specifier) ?? host.module.require(specifier);

  // The bundler writes `./<id>` for one of our modules, and `~<name>` for one of Node's that may wait.
  const link = (specifier: string): object => {
    const fetch =
      specifier[0] === '.' ? () => load(specifier.slice(2)) : () => loadBuiltin(specifier.slice(1));
    if (specifier[0] !== '.' && specifier[0] !== '~') return loadBuiltin(specifier);
    if (!standIns.has(specifier)) standIns.set(specifier, standIn(fetch));
    return standIns.get(specifier) as object;
  };

  const scope = [
    Object.assign(link, { cache: require.cache }),
    host.module,
    host.file,
    dirname(host.file),
    host.importModule,
    async (id: string) => load(id),
  ];
  const modules: Modules = {
    load: load as Modules['load'],
    // Unlike node:vm, `Function` stays in the caller's realm, so the library also works inside Jest's sandbox.
    evaluate: (_id, assembleScript) => new Function(`return ${assembleScript()}`)(),
  };
  return modules;
};
