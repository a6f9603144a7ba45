import fs from 'node:fs';
import { Session } from 'node:inspector';
import Module, { syncBuiltinESMExports } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Reads } from './LoadRequest';
import { listManifests, lookupsOf } from './listManifests';

// both of Node's module loaders call `realpathSync`, which shows us the path before its links are resolved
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

/** V8 lists every script that it holds, ES modules too, once a debugger asks */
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

type Resolve = (request: string, parent?: { path?: string }, ...more: unknown[]) => string;

/** notes the absent files that a `require` would take if they came: where it failed, or fell back to a folder */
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
 * .what = starts to note which files this process reads; the function that it gives lists them
 * .why = a cached declaration is good for as long as none of those files has changed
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
    // a cache, and what the system makes up on each read, would only spoil the fingerprint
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
