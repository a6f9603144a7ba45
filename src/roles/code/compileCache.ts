import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { findCacheFile, readCacheFile, writeCacheFile } from '../../support/cache';
import { decodeText, refuseOversize } from '../../support/folder';
import type { CompiledModule } from './compileModule';

export interface CompileCache {
  compile: (file: string) => Promise<CompiledModule>;
  /** Writes the cache, if anything was compiled since the last time. */
  save: () => void;
}

interface Stored {
  compiler: number | undefined;
  modules: Record<string, { source: string; compiled: CompiledModule }>;
}

export const readUserFile = (input: { file: string; root: string }): string => {
  const file = relative(input.root, input.file);
  refuseOversize({ size: statSync(input.file).size, file });
  return decodeText({ bytes: readFileSync(input.file), file }).replace(/^\uFEFF/, '');
};

/**
 * .what = the compiled modules of one entry file
 * .why = each is stored beside its whole source, which cannot mislead as a date can, and needs no costly hash
 */
export const openCompileCache = (input: { entry: string; root: string }): CompileCache => {
  const { root } = input;
  const cacheFile = findCacheFile({ root, name: `compiled-${relative(root, input.entry)}.json` });
  // An upgrade of this package rewrites this file, though some installers keep its modification time.
  const compiler = statSync(__filename, { throwIfNoEntry: false })?.ctimeMs;
  const stored = readCacheFile<Stored>(cacheFile);
  const modules = (stored?.compiler === compiler && stored?.modules) || {};
  let isDirty = false;
  return {
    compile: async (file) => {
      const name = relative(root, file);
      const source = readUserFile({ file, root });
      if (modules[name]?.source === source) return modules[name].compiled;
      const { compileModule } = await import('./compileModule');
      modules[name] = { source, compiled: compileModule({ source, file: name }) };
      isDirty = true;
      return modules[name].compiled;
    },
    save: () => {
      if (isDirty) writeCacheFile(cacheFile, { compiler, modules } satisfies Stored);
      isDirty = false;
    },
  };
};
