import fs from 'node:fs';
import { Session } from 'node:inspector';
import Module, { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ancestorsOf } from '../../support/paths';

/** All that an answer depends on. */
export interface Reads {
  /** The list includes files that were absent. */
  files: string[];
  /** Each path that led through a symlink, with its target. */
  links: [path: string, realPath: string][];
}

// Both of Node's module loaders call `realpathSync`, which shows us the path before its links are resolved.
const READERS = [
  'readFile',
  'readdir',
  'readlink',
  'realpath',
  'open',
  'opendir',
  'stat',
  'lstat',
  'access',
  'exists',
];

const asPath = (value: unknown): string | null => {
  const text = typeof value === 'string' || value instanceof URL ? String(value) : '';
  if (text.startsWith('file:')) return fileURLToPath(text);
  return text ? resolve(text) : null;
};

/** Once a debugger asks, V8 lists every script that it holds, including ES modules. */
const listScripts = (): string[] => {
  const scripts: string[] = [];
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => {
    if (params.url.startsWith('file:')) scripts.push(fileURLToPath(params.url));
  });
  session.post('Debugger.enable');
  session.disconnect();
  return scripts;
};

/** Lists the places where Node looks for a package's manifest, up to the one that has it. */
const lookupsOf = ({ name, from }: { name: string; from: string }): string[] => {
  const candidates = ancestorsOf(from)
    .filter((folder) => basename(folder) !== 'node_modules')
    .map((folder) => join(folder, 'node_modules', name, 'package.json'));
  return candidates.slice(0, candidates.findIndex((candidate) => fs.existsSync(candidate)) + 1 || undefined);
};

/** Lists the manifests that decide how some files were found: their own, and those of their dependencies. */
const listManifests = (files: string[]): string[] => {
  const manifests = new Map<string, { name?: string; needs: string[] }>();
  for (const folder of new Set(files.map(dirname)))
    for (const path of ancestorsOf(folder).map((ancestor) => join(ancestor, 'package.json'))) {
      if (manifests.has(path)) break;
      if (!fs.existsSync(path)) continue;
      const { name, dependencies, devDependencies, optionalDependencies, peerDependencies } = JSON.parse(
        fs.readFileSync(path, 'utf8').replace(/^\uFEFF/, ''),
      );
      // Only a linked package has its devDependencies installed.
      const own = !path.includes('node_modules') && devDependencies;
      manifests.set(path, {
        name,
        needs: Object.keys({ ...dependencies, ...own, ...optionalDependencies, ...peerDependencies }),
      });
      // A manifest with no name only sets the module type of a folder in its package.
      if (name) break;
    }

  const names = new Set([...manifests.values()].map(({ name }) => name));
  // pnpm upgrades a dependency by moving a link, and npm by nesting a copy. The old files stay as they were.
  return [...manifests].flatMap(([path, { needs }]) => [
    path,
    ...needs.filter((name) => names.has(name)).flatMap((name) => lookupsOf({ name, from: dirname(path) })),
  ]);
};

type Resolve = (request: string, parent?: { path?: string }, ...more: unknown[]) => string;

/** Notes the absent files that a `require` would take if they appeared, where it failed or fell back to a folder. */
const watchMisses = (reads: Set<string>): void => {
  const loader = Module as unknown as { _resolveFilename: Resolve };
  const original = loader._resolveFilename;
  loader._resolveFilename = (request, parent, ...more) => {
    let found: string | undefined;
    try {
      found = original.call(Module, request, parent, ...more);
      return found;
    } finally {
      const from = parent?.path ?? '.';
      const base = resolve(from, request);
      if (!request.startsWith('.')) {
        const name = /^(@[^/]+\/)?[^/]+/.exec(request)?.[0] ?? '';
        if (!found) for (const path of lookupsOf({ name, from: resolve(from) })) reads.add(path);
      } else if (!found) for (const end of ['', '.js', '.json']) reads.add(base + end);
      else if (found.startsWith(base + sep) && !/\.\/?$/.test(request)) reads.add(`${base}.js`);
    }
  };
};

const listSubfolders = (folder: string): string[] =>
  fs.existsSync(folder)
    ? fs
        .readdirSync(folder, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .flatMap(({ name }) => [join(folder, name), ...listSubfolders(join(folder, name))])
    : [];

/**
 * .what = Starts to note which files this process reads, and gives a function that lists them.
 * .why = A cached declaration is good for as long as none of those files has changed.
 */
export const watchReads = (): (() => Reads) => {
  const reads = new Set<string>();
  const trees = new Set<string>();
  const watch = (module: object, name: string): void => {
    const functions = module as Record<string, (...args: unknown[]) => unknown>;
    const original = functions[name];
    if (!original) return;
    functions[name] = new Proxy(original, {
      apply: (target, self, args) => {
        const path = asPath(args[0]);
        if (path) reads.add(path);
        if (path && (args[1] as { recursive?: boolean } | undefined)?.recursive) trees.add(path);
        return Reflect.apply(target, self, args);
      },
    });
  };
  for (const name of READERS) {
    watch(fs, name);
    watch(fs, `${name}Sync`);
    watch(fs.promises, name);
  }
  syncBuiltinESMExports();
  watchMisses(reads);

  return () => {
    const code = [...listScripts(), ...Object.keys(require.cache)];
    const files = new Set([...reads, ...[...trees].flatMap(listSubfolders), ...code, ...listManifests(code)]);
    // Caches, and files that the system makes up on each read, would only spoil the fingerprint.
    const kept = [...files].filter(
      (file) => !/^\/(proc|sys|dev)\/|[\\/]node_modules([\\/]\.cache([\\/]|$)|$)|[\\/]\.git$/.test(file),
    );
    const links = kept.flatMap((file): Reads['links'] => {
      const real = fs.existsSync(file) ? fs.realpathSync.native(file) : file;
      return real === file ? [] : [[file, real]];
    });
    return { files: kept, links };
  };
};
