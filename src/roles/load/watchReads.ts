import fs from 'node:fs';
import { Session } from 'node:inspector';
import { syncBuiltinESMExports } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ancestorsOf } from '../../domain/files/ancestorsOf';

const READERS = ['readFile', 'readdir', 'open', 'opendir', 'stat', 'access', 'exists'];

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

/** the manifests that decide how those files were found: their own, and their dependencies' along each lookup */
const listManifests = (files: string[]): string[] => {
  const manifests = new Set<string>();
  for (const file of files) {
    const candidates = ancestorsOf(join(file, '..')).map((folder) => join(folder, 'package.json'));
    const manifest = candidates.find((candidate) => manifests.has(candidate) || fs.existsSync(candidate));
    if (manifest) manifests.add(manifest);
  }
  const loaded = [...manifests].map((path) => {
    const { name, dependencies, peerDependencies } = JSON.parse(
      fs.readFileSync(path, 'utf8').replace(/^\uFEFF/, ''),
    );
    return { path, name, needs: Object.keys({ ...dependencies, ...peerDependencies }) };
  });
  const names = new Set(loaded.map(({ name }) => name));
  // pnpm upgrades a dependency by pointing a link elsewhere, and the old files stay as they were
  const lookups = loaded.flatMap(({ path, needs }) =>
    needs
      .filter((name) => names.has(name))
      .flatMap((name) => {
        const candidates = ancestorsOf(join(path, '..')).map((folder) =>
          join(folder, 'node_modules', name, 'package.json'),
        );
        return candidates.find((candidate) => fs.existsSync(candidate)) ?? [];
      }),
  );
  return [...manifests, ...lookups];
};

/**
 * .what = starts to note which files this process reads; the function that it gives lists them
 * .why = a cached declaration is good for as long as none of those files has changed
 */
export const watchReads = (): (() => string[]) => {
  const reads = new Set<string>();
  const watch = (module: object, name: string): void => {
    const functions = module as Record<string, (...args: unknown[]) => unknown>;
    const original = functions[name];
    if (!original) return;
    functions[name] = new Proxy(original, {
      apply: (target, self, args) => {
        const path = asPath(args[0]);
        if (path) reads.add(path);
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

  return () => {
    const code = [...listScripts(), ...Object.keys(require.cache)];
    const files = new Set([...reads, ...code, ...listManifests(code)]);
    // a cache, and what the system makes up on each read, would only spoil the fingerprint
    return [...files].filter(
      (file) => !/^\/(proc|sys|dev)\/|[\\/]node_modules([\\/]\.cache([\\/]|$)|$)|[\\/]\.git$/.test(file),
    );
  };
};
